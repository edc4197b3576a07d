# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# What a traced call costs with its reader, on ARM: beside stock perf, and beside trace-cmd.
# needs: arm
# shellcheck source=tests/bench/perf-lib.sh
. tests/bench/perf-lib.sh

(cd "$TOP" && qemu/mksysroot arm && STOCK=1 scripts/build-perf arm)
cp "$BUILD/stock/arm/perf" stock-perf

# With --icount a nanosecond is an instruction, and task-clock has those of every process that a
# command starts. The whole kernel is graphed in one task, and a call costs the difference between
# a short run and a long one, for each call that the long one has more.
cat > measure << 'END'
set -e
cd /tmp
cp /mnt/stock-perf .

# The calls in the table that a profile prints.
total() { awk '$1 ~ /^[0-9]/ { for (i = NF; $i !~ /^[0-9]+$/; i--); n += $i } END { print n }'; }

# cost NAME READS COMMAND...
cost() {
	local name=$1 reads=$2 nsecs=0 calls=0
	shift 2
	for sign in -1 1; do
		perf stat -x, -o stat -e task-clock -- "$@" /bin/dd if=/dev/zero of=/dev/null bs=1 \
			count=$((sign > 0 ? reads : 100)) > out 2> err || { cat err >&2; exit 1; }
		case $name in
		*trace) found=$(grep -c '[{;]$' out) ;;
		*record) found=$(perf ftrace report 2> /dev/null | total) ;;
		*) found=$(total < out) ;;
		esac
		nsecs=$((nsecs + sign * $(awk -F, '/task-clock/ { print $4 }' stat))) calls=$((calls + sign * found))
	done
	echo "$name $((nsecs / calls)) $calls"
}

cost stock-profile 1000 ./stock-perf ftrace profile -m 16M --
cost profile 10000 perf ftrace profile --
cost self 10000 perf ftrace profile -s self --
cost stock-trace 1000 ./stock-perf ftrace trace -m 16M --
cost trace 10000 perf ftrace trace --
cost trace-cmd-record 20000 trace-cmd record -b 16384 --compression none -p function_graph -F
cost record 20000 perf ftrace record --
END
"$TOP/qemu/run" --icount --smp 1 --timeout 1800 --share . arm -- sh /mnt/measure > costs
cost() { awk -v name="$1" '$1 == name { print $2 }' costs; }

heading 'A call with its reader, in instructions' 'stock perf' 'the series'
row 'perf ftrace profile' "$(cost stock-profile)" "$(cost profile)"
row '... with -s self, which stock lacks' "$(cost stock-profile)" "$(cost self)"
row 'perf ftrace trace' "$(cost stock-trace)" "$(cost trace)"
heading 'The same, recorded' 'trace-cmd' 'perf ftrace'
row 'record' "$(cost trace-cmd-record)" "$(cost record)"
