# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace --open finds where a task is stuck, whenever it got there.
# machines: arm ppc64le
# topics: arm-graph graph-controls arm-args
# fragments: !debug
# timeout: 240
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

RUN=/sys/module/mishaps/parameters/run

look() { perf ftrace "$@" > /tmp/out 2> /tmp/err; status=$?; cat /tmp/out /tmp/err; }
# The functions of the driver that tasks are in, and the first task's time.
open_calls() { sed -n '/) in /d; s/^ *\((stack)\|[0-9.]* ms\) *\(m_[a-z]*\).*/\2/p' /tmp/out | xargs; }
msecs() { sed -n '1s/.* at least \([0-9]*\).*/\1/p' /tmp/out; }
uptime_msecs() { awk '{ printf "%d", $1 * 1000 }' /proc/uptime; }

load mishaps
began=$(uptime_msecs)
sh -c "echo hang > $RUN" &
hung=$!
sh -c "echo poll > $RUN" &
polling=$!
sleep 2

look report --open -p $hung
same 'it ends by itself' 0 $status
same 'a task that was stuck before' 'm_transfer m_wait' "$(open_calls)"
if has_config SCHED_DEBUG || ! on_base 6.12; then
	contains 'its state' "# sh-$hung (uninterruptible) has not run" "$(cat /tmp/out)"
	at_least 'its time includes that before the trace' 2000 "$(msecs)"
	check 'and is no more than its age' [ "$(msecs)" -le $(($(uptime_msecs) - began)) ]
else
	same 'its state, and no time where the kernel has none' "# sh-$hung (uninterruptible)" "$(head -n 1 /tmp/out)"
fi
check 'write(1, ..., 5)' grep -q '^# System call 4, .* registers 0x1 0x[0-9a-f]* 0x5 ' /tmp/out

look trace --open -p $polling
same 'a task that goes on has its outer frames' 'm_transfer m_poll' "$(open_calls)"
contains 'and its last calls' 'try_wait_for_completion(' "$(cat /tmp/out)"

look report --open -a
contains 'of all tasks, the stuck one is first' "# sh-$hung " "$(head -n 1 /tmp/out)"
# PowerPC's stack of a sleeping task ends in __switch_to().
same 'idle workers have one line' 1 "$(grep -cE ' worker_thread( > __switch_to)?: .* more$' /tmp/out)"

perf ftrace record -o /tmp/stuck.dat -p $hung -- true
look report --open -i /tmp/stuck.dat
same 'a recording has the stack' 'm_transfer m_wait' "$(open_calls)"

perf ftrace trace --open -- sh -c "echo > /tmp/started; echo hang > $RUN" > /tmp/out &
tracer=$!
until [ -e /tmp/started ]; do sleep 1; done
sleep 2
kill -INT $tracer
wait $tracer
cat /tmp/out
same 'a command that gets stuck' 'm_transfer m_wait' "$(open_calls)"
at_least 'its time' 1000 "$(msecs)"
if has_config DEBUG_INFO_BTF_MODULES && tracer_has_args; then
	contains 'its arguments' 'm_wait [mishaps](channel=7)' "$(cat /tmp/out)"
	contains 'its last calls' 'm_prepare [mishaps](step=2) in m_transfer' "$(cat /tmp/out)"
fi

echo release > $RUN
wait
look trace --open -- true
same 'a task that has exited is left out' '' "$(cat /tmp/out)"
look report --open -p 99999
contains 'a task that is not there' 'failed to find the tasks' "$(cat /tmp/err)"
finish
