# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What unwinding an ARM sample costs on the host, and how many chains of real programs are whole.
# needs: arm
# shellcheck source=tests/bench/perf-lib.sh
. tests/bench/perf-lib.sh
# shellcheck source=tests/suites/perf-arm-unwind/fixtures/lib.sh
. "$TOP/tests/suites/perf-arm-unwind/fixtures/lib.sh"
"$TOP/tests/lib/stage" arm

# Stock perf needs a .debug_frame in every file, and is given a chain that it can follow: one
# that stays in the program. Each sample has main() and eight frames above it.
cat > deep.c << 'END'
#include <stdlib.h>
#include <sys/mman.h>

__attribute__((noipa)) int down(volatile char *page, int depth)
{
	return (depth ? down(page, depth - 1) : (*page = 1)) + *page;
}

int main(int argc, char **argv)
{
	char *pages = mmap(0, 4096 * atoi(argv[1]), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	for (int i = 0; i < atoi(argv[1]); i++)
		down(pages + 4096 * i, 7);
}
END
"${CROSS}gcc" -O2 -g -o deep deep.c
"${CROSS}gcc" -O2 -s -o stripped deep.c
# shellcheck disable=SC2016 # for the guest
in_guest sh -ec 'cd /tmp; cp /mnt/deep /mnt/stripped .
	for name in deep stripped; do for n in 200 2200; do
		perf record -q -m 16M -e page-faults:u -c 1 --call-graph dwarf,1024 -o $name$n.data ./$name $n
	done; done
	cp -r *.data ~/.debug /mnt'

# per_sample PERF NAME: from the difference that 2,000 more samples make.
per_sample() {
	local report=("$1" report --stdio --no-inline --no-children -s dso --max-stack 9) few many
	few=$(instructions "${report[@]}" -i "${2}200.data")
	many=$(instructions "${report[@]}" -i "${2}2200.data")
	[ "$(grep -c 'down\|0x' counts.out)" -ge 8 ] || die "$1 found no callers in $2"
	echo $(((many - few) / 2000))
}

stock=$(per_sample "$STOCK_PERF" deep)
heading 'perf report, a sample of nine frames, instructions' stock patched
row 'with .debug_frame' "$stock" "$(per_sample "$PERF" deep)"
row 'stripped, beside stock with .debug_frame' "$stock" "$(per_sample "$PERF" stripped)"

for dump in 8192 32768; do
	record_workloads 99991 $dump
	printf '\n%-38s %13s %13s %13s %13s\n' "Whole chains, with a dump of $dump" samples 'with a stack' stock patched
	for name in busybox bash words; do
		read -r _ _ before < <("$SOURCES/reach" "$STOCK_PERF" $name)
		read -r all user after < <("$SOURCES/reach" "$PERF" $name)
		awk 'BEGIN { printf "%-38s %13d %13d %12.1f%% %12.1f%%\n", ARGV[1], ARGV[2], ARGV[3],
			100 * ARGV[4] / ARGV[2], 100 * ARGV[5] / ARGV[2] }' $name "$all" "$user" "$before" "$after"
	done
done

heading "All of perf report on bash's samples, instructions" stock patched
report=(--buildid-dir "$PWD/cache" report --stdio --no-inline -g none -i bash.data)
row 'stock finds no callers' "$(instructions "$STOCK_PERF" "${report[@]}")" "$(instructions "$PERF" "${report[@]}")"
