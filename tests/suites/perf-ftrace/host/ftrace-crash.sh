# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The report of a crash begins with the calls that led to it, however the log was saved.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

export HOME=$scratch
crashes=$TOP/tests/suites/perf-ftrace/fixtures/crashes
cd "$scratch" || exit
for log in "$crashes"/*.gz; do zcat "$log" > "$(basename "$log" .log.gz)"; done

# What the report of the standard input begins with, and its parts.
lead() { "$PERF" ftrace report -i - "$@" 2> err | sed '/^$/,$d'; }
names() { sed 's/^.\{17\} *\([a-zA-Z_]*\).*/\1/' | tail -n "$1" | xargs; }
open_calls() { sed '/^# \(Its\|The\) last/,$d' | grep -v '^#' | names "$1"; }
last_calls() { sed '1,/^# Its last calls before the fault/d' | grep -v '^#' | names 3; }
before='kernel_param_unlock m_prepare m_prepare'

while read -r log pid innermost cause; do
	output=$(lead < "$log")
	contains "$log: the task" "# The kernel crashed in sh-$pid on CPU" "$(head -n 1 <<< "$output")"
	contains 'the cause' "$cause" "$output"
	same 'the open calls' "m_transfer $innermost" "$(grep -v vpanic <<< "$output" | open_calls 2)"
	same 'the last calls' "$before" "$(last_calls <<< "$output")"
	check 'no line is taken for damaged' not grep -q skipped err
	check 'it is one crash' not grep -q 'other crashes' <<< "$output"
	same '--open has the same' "$output" "$(lead --open < "$log")"

	# If something stops tracing at the fault, the dump has none of the printing.
	same 'with tracing stopped at the fault' "$output" \
		"$(awk '/\| +(die_kernel_fault|die|__bad_page_fault|vpanic|_printk)\(/ { cut = 1 } !(cut && /\|/)' "$log" | lead)"
done <<'LOGS'
arm-oops 60 m_read_register NULL pointer dereference at virtual address 00000014
arm-stopped 60 m_read_register NULL pointer dereference at virtual address 00000014
arm-bug 61 m_assert kernel BUG at mishaps.c:51!
arm-panic 61 m_give_up not syncing: the device failed with 9
ppc64le-oops 61 m_read_register NULL pointer dereference on read at 0x00000014
ppc64le-bug 60 m_assert kernel BUG at mishaps.c:51!
ppc64le-panic 59 m_give_up not syncing: the device failed with 9
LOGS

wanted=$(lead < arm-oops)
contains 'arguments' 'm_read_register [mishaps](offset=5)' "$wanted"
contains 'the instruction' 'The fault was at m_read_register+0x18/0x2c [mishaps]' "$wanted"
contains 'callers from the backtrace' 'vfs_write+0x2cc/0x41c' "$wanted"
contains 'the profile follows' 'Count   Function' "$("$PERF" ftrace report -i arm-oops 2>&1)"
check 'other reports are as they were' not grep -q crashed <<< "$(lead --folded < arm-oops)"
check 'preemption is not among the last calls' not grep -q finish_task_switch <<< "$(lead < arm-bug)"

same 'without CR' "$wanted" "$(tr -d '\r' < arm-oops | lead)"
same "with a terminal's time stamps" "$wanted" "$(sed 's/^/[2024-05-01 10:00:00.123] /' arm-oops | lead)"
same 'from syslog' "$wanted" "$(sed 's/^/May  1 10:00:00 board kernel: /' arm-oops | lead)"
same 'with callers' "$wanted" "$(sed 's/^\[[ 0-9.]*\]/&[   T60]/' arm-oops | lead)"

# pstore numbers its parts from the end.
tr -d '\r' < arm-oops | sed 's/^/<0>/' | split -l 90 -d - piece
number=0
for piece in $(printf '%s\n' piece* | sort -r); do
	number=$((number + 1))
	{ echo "Oops#1 Part$number"; cat "$piece"; } > part$number
done
at_least 'parts' 10 $number
same "pstore's parts, in the order of their names" "$wanted" "$(cat part* | lead)"
same 'and with CR LF' "$wanted" "$(sed 's/$/\r/' part* | lead)"
same 'with the same again from the panic' "$wanted" "$({ sed 's/^Oops#1/Panic#2/' part*; cat part*; } | lead)"
same 'which is counted once' "$("$PERF" ftrace report -i arm-oops 2> err)" \
	"$({ sed 's/^Oops#1/Panic#2/' part*; cat part*; } | "$PERF" ftrace report -i - 2> err)"
cat part[13] | lead > out
contains 'a missing part' 'Part2 is missing' "$(cat err)"

output=$(sed '1,/Dumping ftrace/d' arm-oops | sed 1,2d | lead)
contains 'an oops without its start' 'crashed in sh-60' "$output"
same 'has its last calls' "$before" "$(last_calls <<< "$output")"
same 'so has a panic, in pstore' "$before" "$({ echo 'Panic#1 Part1'; sed '1,/Dumping ftrace/d' arm-panic | sed 1d; } | lead | last_calls)"
same 'and an oops without its end' "$before" "$(sed '/Modules linked/,$d' arm-oops | lead | last_calls)"

output=$(lead < arm-small)
contains 'a buffer that the printing has filled' 'has overwritten the calls before it' "$output"
same 'has the backtrace' 'm_transfer m_read_register' "$(open_calls 2 <<< "$output")"
check 'and no last calls' not grep -q 'last' <<< "$output"
for log in arm-panic ppc64le-panic; do
	contains "$log: likewise" 'has overwritten the calls before it' "$({ sed '/Dumping ftrace/q' $log; tail -n 100 $log; } | lead)"
done

output=$(awk '!/\|/ || /m_[a-z_]* \[mishaps/' arm-oops | lead)
contains 'a filter that hides the handler' 'The fault is not in the trace' "$output"
same 'leaves the open calls' 'm_transfer m_read_register' "$(open_calls 2 <<< "$output")"
contains 'a task that was not traced' 'no call of that task' "$(sed 's/PID: 61/PID: 99/' arm-bug | lead)"
contains 'a log with no dump' 'has no dump' "$(grep -v '|' arm-oops | lead)"
output=$(cat arm-bug arm-oops | lead)
same 'of two crashes, the first' 'm_transfer m_assert' "$(open_calls 2 <<< "$output")"
contains 'and a word of the other' 'other crashes' "$output"
check 'a dump with no crash is none' not grep -q crashed <<< "$(grep '|\|Dumping\|-----' arm-oops | lead)"

other_cpu='CPU: 1 UID: 0 PID: 0 Comm: swapper/1 Tainted: G           O        7.3.8 #1 PREEMPT
Call trace:
 dump_stack_lvl from do_handle_IPI+0x110/0x310'
same "another CPU's backtrace in the dump" "$wanted" "$({ head -n 100 arm-oops; echo "$other_cpu"; tail -n +101 arm-oops; } | lead)"
output=$({ sed '/Kernel panic/q' arm-panic; echo 'CPU1: stopping'; echo "$other_cpu"; sed -n '/Dumping ftrace/,$p' arm-panic; } | lead)
check 'a CPU that a panic stops is not blamed' not grep -q 'swapper\|do_handle_IPI' <<< "$output"
same 'and the trace shows who panicked' "$before" "$(last_calls <<< "$output")"

no_dump() { sed '/Dumping ftrace/d; /-----/d; /|/d' arm-oops; echo 'Linux version 7.3.8'; }
contains "the next boot's trace is not the crash's" 'has no dump' "$({ no_dump; echo '# tracer: function_graph'; grep '|' arm-oops; } | lead)"
contains "but the next boot's crash is read" 'crashed in sh-61' "$({ no_dump; sed 's/the device failed with 9/Attempted to kill init!/' arm-panic; } | lead)"
sed 's/sh-61/sh-77/; s/PID: 61/PID: 77/' arm-bug > later
table() { "$PERF" ftrace report -i - "$@" 2> err | sed '1,/^$/d'; }
same 'of two crashes, the profile has the first' "$(table < arm-bug)" "$(cat arm-bug later | table)"
same 'and so has --open' "$(table --open < arm-bug)" "$(cat arm-bug later | table --open)"
contains 'a log that ends in the dump' 'The end of its report' "$(head -n 40 arm-oops | lead)"

same "pstore's parts, with a terminal's time stamps" "$wanted" "$(sed 's/^/[2024-05-01 10:00:00.123] /' part* | lead)"
same 'each of them twice' "$wanted" "$(cat part* part* | lead)"
{ echo 'Oops#1 Part1'; tail -n 90 arm-bug; } > other
refused "another boot's part of the same name" 'one boot' "$PERF" ftrace report -i <(cat other part*)
refused "another boot's panic of the same number" 'one boot' "$PERF" ftrace report -i <(sed '1s/Oops/Panic/' part1; cat part[2-9])
finish
