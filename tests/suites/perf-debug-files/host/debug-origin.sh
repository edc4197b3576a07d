# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Pipes, JITs and the build ID table follow the rule of debug-machines.sh too. A recording
# is made here, and becomes another machine's by a change of the host name in it.
# needs: host
# fails-on-stock: host
# shellcheck source=tests/suites/perf-debug-files/fixtures/lib.sh
. tests/suites/perf-debug-files/fixtures/lib.sh
need_perf_events

faults() { "$PERF" record -q -m 8M -e page-faults:u -c 1 "$@"; }

# foreign FILE: the name follows its padded length, which is 64.
foreign() {
	local host
	host=$(uname -n)
	LC_ALL=C sed "s/@\x00\x00\x00$host\x00/@\x00\x00\x00_${host:1}\x00/" "$1"
}

# count NAME FILE [OPTION...]: the samples in that function.
count() { "$PERF" script -G -F ip,sym -i "${@:2}" 2> warnings | grep -cw "$1"; }

build_ids() { "$PERF" buildid-list -i "$1" | grep '^[0-9a-f]' | sort; }

# through_vdso WHAT FILE
through_vdso() {
	rm -rf .debug
	"$PERF" script -F ip,sym,dso --no-inline -i "$2" 2> warnings > out
	at_least "$1: call graphs through the vDSO" 1 "$(awk -v RS= '$3 ~ /vdso/ && / ask .* main /' out | grep -cw ask)"
	same 'and no warning about it' '' "$(grep -i vdso warnings)"
}

gcc -O0 -g -Wl,--build-id -o clock "$SOURCES/clock.c"
faults -N --no-buildid-mmap --call-graph dwarf,1024 -o data ./clock
through_vdso 'the build ID is in the table' data
same 'where it keeps its name' '[vdso]' "$("$PERF" buildid-list -H -i data | awk '/vdso/ { print $2 }')"
faults -N --call-graph dwarf,1024 -o data ./clock
"$PERF" inject -b -i data -o injected
through_vdso 'perf inject put it there' injected

faults --call-graph dwarf,1024 -o - ./clock > pipe
"$PERF" inject -b -i - -o injected < pipe 2> warnings
same 'perf inject has no warning for a local pipe' '' "$(cat warnings)"
through_vdso 'from a pipe to a file' injected
same 'whose header does not repeat the load segments' 'missing features' \
	"$("$PERF" report --header-only -I -i injected 2> /dev/null | grep -o 'missing features\|load segments of')"

faults -B --no-buildid-mmap -o - ./clock > pipe
gcc -O0 -g -Wl,--build-id -Dafter=other -o clock "$SOURCES/clock.c"
same 'a local pipe with no build IDs goes by the path' 1 "$("$PERF" inject -b -i - < pipe | count other -)"
foreign pipe | "$PERF" inject -b -i - > injected.pipe 2> /dev/null
same "another machine's does not" 0 "$(count other - < injected.pipe)"
contains 'and perf says why' 'clock: Recorded on another machine' "$(cat warnings)"

gcc -O1 -o jit "$SOURCES/jit.c"
for options in -N '-N --no-buildid-mmap' '-B --no-buildid-mmap'; do
	# shellcheck disable=SC2086 # several words
	map=/tmp/perf-$(faults $options -k mono -o data ./jit).map
	foreign data > foreign.data
	rm -rf symfs
	mkdir symfs
	same "record $options: a JIT's map, here" 1 "$(count generated data)"
	same 'and with a --symfs that has none' 1 "$(count generated data --symfs symfs)"
	same "but not for another machine's recording" 0 "$(count generated foreign.data)"
	contains 'and perf says why' "not using $map: Recorded on another machine" "$(cat warnings)"
	same 'nor with a --symfs that has none' 0 "$(count generated foreign.data --symfs symfs)"
	same '--symfs / vouches for it' 1 "$(count generated foreign.data --symfs /)"
	place "$map" "$map"
	rm "$map"
	same '--symfs supplies it' 1 "$(count generated foreign.data --symfs symfs)"
	for file in data foreign.data; do
		"$PERF" inject --jit -i $file -o injected
		same "perf inject --jit of $file" 1 "$(count generated injected)"
	done
	same 'and the build IDs of the input are kept' '' \
		"$(comm -23 <(build_ids foreign.data) <(build_ids injected))"
done
finish
