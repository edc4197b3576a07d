# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace --open shows a task that spins with preemption off, and does not hang on it.
# machines: arm ppc64le
# topics: arm-graph
# fragments: smp !debug
# timeout: 120
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

RUN=/sys/module/mishaps/parameters/run

load mishaps
put /sys/module/rcupdate/parameters/rcu_cpu_stall_suppress 1
taskset -p 1 $$
taskset 2 sh -c "echo hog > $RUN" &
hog=$!
sleep 2

perf ftrace report --open -p $hog > /tmp/out 2>&1
same 'it ends' 0 $?
perf ftrace report --open -p $hog -- sleep 10 > /tmp/longer 2>&1 &
tracer=$!
sleep 8
contains 'with a command too' "task $hog holds a CPU" "$(cat /tmp/longer)"
put $RUN release
wait $tracer
same 'which ends as well' 0 $?
wait

cat /tmp/out
same 'the stack' 'm_transfer m_spin' "$(sed -n 's/^ *(stack) *\(m_[a-z]*\).*/\1/p' /tmp/out | xargs)"
contains 'nothing is traced' "task $hog holds a CPU" "$(cat /tmp/out)"
finish
