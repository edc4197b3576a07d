# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What perf works out from a stripped ARM file is what the compiler put in .debug_frame, at
# each instruction and each call of some of the kernel's own tools.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=tests/suites/perf-arm-unwind/fixtures/lib.sh
. tests/suites/perf-arm-unwind/fixtures/lib.sh
cd "$scratch" || exit
export HOME=$scratch DEBUGINFOD_URLS=

# compare-rules is perf with another main().
objects=$BUILD/perf/host
# shellcheck disable=SC2016 # make's variable
flags=$(sed -n 's/^cmd_.* := gcc -Wp,\S* -Wp,\S* \(.*\) -c -o .*/\1/p' "$objects/util/.escape.o.cmd" | sed 's/$(pound)/#/')
mapfile -t libraries < <(readelf -d "$objects/perf" | sed -n 's/.*(NEEDED).*\[\(lib.*\)\]/-l:\1/p')
objcopy --redefine-sym main=perf_main "$objects/perf-in.o" perf.o
(cd "$SRC/tools/perf" && eval "gcc $flags" '-c -o "$scratch/compare-rules.o" "$SOURCES/compare-rules.c"')
check 'compare-rules links' gcc -fuse-ld=lld -o compare-rules compare-rules.o perf.o "$objects"/{,lib*/}lib*.a "${libraries[@]}"

# Each instruction's address, and after a call the return address. A compiler's rule can lag
# behind an epilogue that has begun to move sp, so the instructions up to its end are left out.
instructions() {
	"${CROSS}objdump" -d "$1" | perl -ne '
		($addr, $bytes, $name, $operands) = /^ +(\w+):\t([0-9a-f ]+?) *\t([a-z]\S*)\s*(.*)/ or next;
		$back = $name =~ /^blx?$/ ? sprintf(" %x", hex($addr) + { 4, 3, 8, 4, 9, 5 }->{length $bytes}) : "";
		print "$addr$back\n" unless $lags && !$back || $name =~ /^nop/;
		$lags = 1 if $name =~ /^(add|mov)/ && $operands =~ /^sp,/ || $name =~ /^(v?pop|ldmia)/;
		$lags = 0 if $name =~ /^(bx?|blx?)(\.[nw])?$/ || $operands =~ /pc}|^pc,/'
}

# compared NAME COMPILER...
compared() {
	local what right missing wrong
	"${@:2}" -g -w -fPIC -shared -I"$SRC/scripts/include" -o "$1.so" "$SRC"/scripts/kconfig/{expr,menu}.c "$SOURCES/chains.c"
	"${CROSS}strip" -o "$1.stripped" "$1.so"
	instructions "$1.so" | ./compare-rules "$PWD/$1.stripped" "$PWD/$1.so" > verdicts
	while read -r what right missing wrong; do
		at_least "$1: $what that agree" 100 "$right"
		same "$1: $what that do not" 0 "$wrong"
		check "$1: $what with no rule, $missing, are under 1%" [ $((100 * missing)) -lt "$right" ]
	done < <(tail -n 2 verdicts)
	grep -m 10 ^wrong verdicts
}

compared gcc-thumb "${CROSS}gcc" -O2 -mthumb
compared gcc-a32-tables "${CROSS}gcc" -O2 -marm -funwind-tables
compared gcc-unoptimised "${CROSS}gcc" -O0 -mthumb
# Clang's .debug_frame is wrong in an early return that needs no frame.
compared clang-thumb clang --target="${CROSS%-}" -Os -mthumb -mllvm -enable-shrink-wrap=false
compared clang-a32-tables clang --target="${CROSS%-}" -O2 -marm -funwind-tables -fno-omit-frame-pointer
finish
