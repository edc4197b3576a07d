# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace gets the tasks' stacks despite Ctrl-C or a task that is stuck in execve(), and never another task's.
# machines: arm ppc64le
# topics: arm-graph graph-controls
# fragments: !debug
# timeout: 240
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

RUN=/sys/module/mishaps/parameters/run

is_running() { grep -qs '^State:.[^ZX]' "/proc/$1/status"; }
# ends SECONDS PID
ends() {
	for _ in $(seq "$1"); do
		is_running "$2" || return 0
		sleep 1
	done
	return 1
}

load mishaps

# A terminal sends Ctrl-C to the whole process group.
setsid perf ftrace trace --open -G '*sys_clock_nanosleep*' -- sh -c 'echo $$ > /tmp/pid; exec sleep 100' > /tmp/out &
tracer=$!
until [ -s /tmp/pid ]; do sleep 1; done
sleep 1
kill -INT -$tracer
wait $tracer
contains 'after Ctrl-C the command is shown' "# sleep-$(cat /tmp/pid) (sleeping)" "$(cat /tmp/out)"
check 'and then is ended' ends 5 "$(cat /tmp/pid)"

sh -c "echo hang > $RUN" &
hung=$!

# The guests have no PID namespaces, so a file stands in for one.
mkdir /tmp/ns
touch /tmp/ns/pid
sh -c "mount --bind /tmp/ns /proc/\$\$/ns && exec perf ftrace trace --open -T m_wait -p $hung" > /tmp/out 2> /tmp/err
check 'in a PID namespace no stack is taken' not grep -q '(stack)' /tmp/out
contains 'and perf says why' 'PID namespace' "$(cat /tmp/err)"

sh -c "echo exec > $RUN" &
execing=$!
sleep 1
perf ftrace record -o /tmp/look.dat -T m_wait -p $hung -- true &
check 'a task that is stuck in execve() does not hold up record' ends 20 $!
contains 'which has the stack of another' 'm_wait+' "$(perf ftrace report --open -i /tmp/look.dat)"
perf ftrace trace --open -T m_wait -a > /tmp/out 2> /tmp/err &
check 'nor --open' ends 30 $!
contains 'which shows the task' "# sh-$execing (uninterruptible)" "$(cat /tmp/out)"
contains 'and says why it has no stack' "task $execing may be stuck in execve()" "$(cat /tmp/err)"
contains 'the others have theirs' 'm_wait+' "$(cat /tmp/out)"

put $RUN release
wait
finish
