# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# --call-graph dwarf on stripped ARM programs, read on the device and on the host: every
# chain is whole and has only calls that the program makes, or else says why it ends.
# needs: host arm
# fails-on-stock: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=tests/suites/perf-arm-unwind/fixtures/lib.sh
. tests/suites/perf-arm-unwind/fixtures/lib.sh
cd "$scratch" || exit
export HOME=$scratch DEBUGINFOD_URLS=
mkdir full device

programs=(thumb a32-tables clang)
"${CROSS}gcc" -O2 -mthumb -o full/thumb "$SOURCES/chains.c"
"${CROSS}gcc" -O2 -marm -funwind-tables -o full/a32-tables "$SOURCES/chains.c"
clang --target="${CROSS%-}" -O2 -mthumb -fuse-ld=lld -Wl,--build-id -o full/clang "$SOURCES/chains.c"
"${CROSS}gcc" -O2 -g -mthumb -o full/opaque "$SOURCES/opaque.c"
for name in "${programs[@]}" opaque; do "${CROSS}strip" -o "device/$name" "full/$name"; done

readelf -sW full/opaque | awk '$8 == "with_exidx" { print "r /tmp/opaque:0x" $2 }' > probe
cat > guest <<'END'
set -e
cp /mnt/device/* /tmp
cd /tmp
for name; do perf record -q -m 32M -e cpu-clock -c 29989 --call-graph dwarf,3072 -o $name.data ./$name; done
cat /mnt/probe > /sys/kernel/tracing/uprobe_events
echo 1 > /sys/kernel/tracing/events/uprobes/enable
perf record -q -e page-faults:u -c 1 --call-graph dwarf,2048 -o opaque.data ./opaque
perf record -q -e page-faults:u -c 1 -g -o fp.data ./opaque
perf script -i thumb.data -F ip > /mnt/on-device
cp -r *.data ~/.debug /mnt
END
check 'recorded' in_guest sh /mnt/guest "${programs[@]}"

check 'the cache has a probed program without its breakpoint' cmp device/opaque .debug/tmp/opaque/*/elf

script() { "$PERF" script --no-inline -i "$@" 2> warnings; }
user_frames() { awk 'length($1) < 8 || $1 < "bf000000"' "$@"; }

# add_debug_file NAME [OBJCOPY-OPTION...]
add_debug_file() {
	local id
	id=$(readelf -n "full/$1" | sed -n 's/.*Build ID: //p')
	"${CROSS}objcopy" --only-keep-debug "${@:2}" "full/$1" ".debug/.build-id/${id:0:2}/${id:2}/debug"
}

script thumb.data -F ip | user_frames > on-host
check 'the device and the host find the same chains' cmp on-host <(user_frames on-device)

for name in "${programs[@]}"; do
	script "$name.data" -F ip > stripped
	add_debug_file "$name" -R .debug_frame
	check "$name: symbols change no chain" cmp stripped <(script "$name.data" -F ip)

	script "$name.data" -F ip,sym,dso | awk -f "$SOURCES/judge.awk" "$SOURCES/calls" - | sort | uniq -c > verdicts
	at_least "$name: whole chains" 500 "$(awk '$2 == "whole" { print $1 }' verdicts)"
	same "$name: invented callers" '' "$(grep -m5 ' invented' verdicts)"
	same "$name: chains that are cut short" '' "$(grep -m5 ' cut' verdicts)"
	same "$name: calls that no chain has" '' "$(grep ' unseen' verdicts)"
	for place in 'in libc' 'in vdso' 'through sigpage'; do contains "$name: samples $place" "$place" "$(cat verdicts)"; done
	cat verdicts >> all-verdicts
done
contains 'samples in a PLT stub' 'in plt' "$(cat all-verdicts)"

# faults [OPTION...]: the chain of each fault in opaque.c, as far as main().
faults() {
	script opaque.data -F ip,sym "$@" | awk -v RS= '$2 == "fault" {
		for (i = 4; i <= NF && $(i - 2) != "main"; i += 2) printf "%s ", $i
		printf "| " }'
}

add_debug_file opaque -R .debug_frame
same 'frames that only a table describes' \
	'with_exidx main | with_cfi [cannot-unwind] | with_nothing [cannot-unwind] | large [stack-dump-ends] | ' "$(faults)"
add_debug_file opaque
same 'the same with .debug_frame' \
	'with_exidx main | with_cfi main | with_nothing [cannot-unwind] | large [stack-dump-ends] | ' "$(faults)"
same 'a limit on the depth is not a failure' 'with_exidx | with_cfi | with_nothing | large | ' "$(faults --max-stack 2)"
contains 'perf report adds up the chains that were cut' '[unwinder] [.] [cannot-unwind]' \
	"$("$PERF" report -i opaque.data --stdio --children -g none -s dso,sym 2> warnings | tr -s ' ')"
for options in '-s srcline' '-g caller,srcline' '-g folded,address --no-children' '--max-stack 0'; do
	# shellcheck disable=SC2086 # several options
	"$PERF" report -i opaque.data --stdio $options > output 2> warnings
	same "perf report $options" 0 $?
done
"$PERF" inject -b -i opaque.data -o injected.data 2> warnings
same 'perf inject takes the mark for no file' '0 0' "$? $(grep -ac unwinder injected.data)"
script opaque.data > report
same 'nothing is said of frame pointers' '' "$(grep Thumb warnings)"

rm .debug/.build-id/*/*/debug
script fp.data > report
same 'perf record -g on stripped Thumb code says what to use, once' 1 "$(grep -c 'Record with --call-graph dwarf' warnings)"
finish
