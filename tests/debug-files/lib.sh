# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For the tests of separate debug files. They work in a scratch directory, with:
#
#   full/     programs as they were linked
#   device/   stripped copies, which are run
#   debug/    their debug files
#   symfs/    what the machine that reads the profile has

# shellcheck source=tests/host-lib.sh
. tests/host-lib.sh

SOURCES=$TOP/tests/debug-files
PERF=${PERF:-$BUILD/perf/host/perf}
CROSS='' DEVICE=$scratch/device
cd "$scratch" || exit
mkdir full device debug
export HOME=$scratch DEBUGINFOD_URLS=

need_perf_events() {
	"$PERF" record -qN -e page-faults:u -o /dev/null true || skip 'perf cannot record on this machine'
}

# compile [FLAG...]
compile() {
	"${CROSS}gcc" -O1 -g -fPIC -fno-toplevel-reorder -fno-semantic-interposition "$@" -c "$SOURCES/hot.c" &&
		"${CROSS}gcc" -o load "$SOURCES/load.c" || exit
}

# link NAME: its words, joined by "-", say how.
link() {
	local word flags=('-Wl,--build-id')
	for word in ${1//-/ }; do
		case $word in
		bfd) ;;
		lld | mold) mkdir -p "$word" && ln -sf "$(command -v "ld.$word")" "$word/ld" && flags+=(-B "$word") ;;
		pie | static | shared) flags+=("-$word") ;;
		exec) flags+=(-no-pie) ;;
		4k) flags+=('-Wl,-z,max-page-size=4096,-z,common-page-size=4096') ;;
		64k) flags+=('-Wl,-z,max-page-size=65536') ;;
		apart) flags+=('-Wl,-z,separate-code') ;;
		joined) flags+=('-Wl,-z,noseparate-code') ;;
		far) flags+=('-Wl,--section-start=.far=0x10e00000') ;;
		based) [[ $1 = bfd* ]] && flags+=('-Wl,-Ttext-segment=0x10800000') || flags+=('-Wl,--image-base=0x10800000') ;;
		gc) flags+=('-Wl,--gc-sections') ;;
		noid) flags+=('-Wl,--build-id=none') ;;
		esac
	done
	"${CROSS}gcc" "${flags[@]}" -o "full/$1" hot.o || fail "link $1"
}

# split TOOL NAME
split() {
	local full=full/$2 debug=debug/$2.debug objcopy=${CROSS}objcopy
	case $1 in
	eu-strip) eu-strip -f "$debug" -o "device/$2" "$full"; return ;;
	llvm-objcopy) objcopy=$1 ;;
	esac
	"$objcopy" --only-keep-debug "$full" "$debug" &&
		"$objcopy" --strip-all --add-gnu-debuglink="$debug" "$full" "device/$2"
}

build_id() { readelf -n "$1" 2> /dev/null | sed -n 's/.*Build ID: //p'; }

# place FILE PATH: put a copy at that path under symfs/.
place() { install -D "$1" "symfs/$2"; }

# by_build_id FILE [ID]
by_build_id() {
	local id=${2:-$(build_id "$1")}
	place "$1" "usr/lib/debug/.build-id/${id:0:2}/${id:2}.debug"
}

# A script that runs each program in device/, with ./load for a library.
write_runner() {
	local path
	for path in device/*; do
		[[ $path = *shared* ]] && echo "./load $DEVICE/${path#*/}" || echo "$DEVICE/${path#*/}"
	done | sed 's/$/ >> runs/; 1i : > runs' > run-all
}

# record FILE [OPTION...]
record() {
	write_runner
	"$PERF" record -q -e page-faults:u -c 1 -o "$@" -- sh run-all
	cp runs "runs.$1"
}

samples() { "$PERF" script -F pid,ip,sym,srcline "$@"; }

# judged WHAT -i FILE [OPTION...]: every program that ran has the symbols and lines that addr2line gives.
judged() {
	local what=$1 runs=runs.$3
	shift
	at_least "$what: programs" 1 "$(wc -l < "$runs")"
	same "$what" "$(wc -l < "$runs") right" \
		"$(samples "$@" 2> warnings | "$SOURCES/judge" ${NO_LINES:+--no-lines} "$CROSS" full "$runs" | tail -n 6)"
}

# all_ways WHAT FILE: with the debug files alone, and then with the programs too.
all_ways() {
	local file
	rm -rf symfs
	for file in debug/*.debug; do by_build_id "$file"; done
	judged "$1, only the debug files" -i "$2" --symfs symfs
	mkdir -p "symfs$DEVICE"
	cp device/* "symfs$DEVICE"
	judged "$1, both files" -i "$2" --symfs symfs
}

# chains FILE [OPTION...]: the callers of the faults in last(), as far as work().
chains() {
	"$PERF" script -F ip,sym --no-inline -i "$@" 2> warnings |
		awk -v RS= '$2 == "last" { print $2, $4, $6 }' | sed 's/ *$//' | sort -u
}
