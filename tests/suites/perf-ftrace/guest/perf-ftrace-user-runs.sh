# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# --user goes with each view and target, finds its files, refuses bad input, and leaves no probe behind.
# machines: arm ppc64le
# topics: arm-graph arm-thumb-uprobes graph-controls
# fragments: !debug
# matrix-on: arm arm-thumb2 ppc64le
# timeout: 1200
# shellcheck source=tests/suites/perf-ftrace/user-lib.sh
. /mnt/user-lib.sh

HANDLE='u_handle{ u_parse; u_ask{ sys_getppid; } }'
has_probes() { grep -qs '^r:perf_ftrace' /sys/kernel/tracing/uprobe_events && grep -qs 1 /sys/kernel/tracing/instances/*/tracing_on &&
	grep -qs function_graph /sys/kernel/tracing/instances/*/current_tracer; }

for filter in '-G sys_getppid' '--graph-opts depth=1' '--graph-opts verbose,retval'; do
	# shellcheck disable=SC2086 # two words
	same "trace $filter" 0 "$(run trace $filter --user 'requests:u_handle,u_ask' -- ./requests plain 5)"
	same 'has the calls' '5 5' "$(grep -c 'u_ask \[requests\]() {' out) $(grep -c '|      sys_getppid(' out)"
	same "and none of the probes'" '' "$(sed -n '/u_handle/,/sys_exit_group/p' out | grep 'uprobe_p\|uprobe_notify\|step_exception')"
done

run trace -T sys_rmdir --user requests:u_nap -- \
	sh -c './requests nap 50; cd /sys/kernel/tracing/instances/*/events/sched/sched_switch && cat enable filter > /tmp/switches' > /dev/null
same 'every switch is recorded, to time the probes' '1 none' "$(xargs < /tmp/switches)"
same 'and none is shown' 'u_nap; u_nap;' "$(shape)"

same '--slower-than' 0 "$(run trace --slower-than 900ms -G do_nanosleep --user requests:u_nap -- ./requests nap 1000)"
same 'prints the slow user call, with the kernel call under it' '1 1' "$(grep -c '^# u_nap .requests. took' out) $(grep -c '|    do_nanosleep() {' out)"
same 'latency' '0 7' "$(run latency --user requests:u_handle -- ./requests plain 7) $(awk '$1 == "count:" { print $2 }' out)"
run trace --errors=ENOENT --user 'requests:u_fail,main' -- ./requests fail > /dev/null
has_config FUNCTION_GRAPH_RETVAL && same '--errors names the callers' '# Called from main [requests] > u_fail [requests]' "$(grep -A1 '^# sys_rmdir failed' out | tail -n 1)"
run trace -T sys_getppid -e sched_process_exec --user requests:main -- ./requests plain 0 > /dev/null
same '-e shows an event that perf uses too, and only that' '1 0' "$(grep -c 'sched_process_exec:' out) $(grep -c sched_process_exit out)"
same '--no-inherit' '0 ' "$(run profile --no-inherit --user requests:u_handle -- ./requests threads 2) $(count u_handle)"
contains 'is noted' 'called none of the user functions' "$(cat err)"
same '-a' '0 6' "$(run profile -a -T sys_getppid --user requests:u_handle -- ./requests threads 2) $(count u_handle)"

cp requests gone
./gone serve &
server=$!
sleep 1
rm gone
run trace -p $server -T sys_getppid --user 'gone:u_handle,u_parse,u_ask' -- sleep 2 > /dev/null
contains '-p, of a program whose file has gone' "$HANDLE $HANDLE" "$(shape)"
run trace -p $server --open --user 'gone:u_*' -- sleep 2 > /dev/null
contains '--open' ' [gone]' "$(cat out)"

for signal in TERM KILL; do
	perf ftrace profile -p $server -T sys_getppid --user 'gone:u_*' > out 2> err &
	until has_probes; do sleep 0.2; done
	kill -$signal $!
	wait $!
	for _ in $(seq 50); do grep -q . /sys/kernel/tracing/uprobe_events && sleep 0.2; done
	same "no probe outlasts SIG$signal" '' "$(cat /sys/kernel/tracing/uprobe_events)"
done

echo "p:mine/own $PWD/fixed:0x100" >> /sys/kernel/tracing/uprobe_events
perf ftrace profile -p $server -T sys_getppid --user 'gone:u_*' > out 2> err &
until has_probes && pidof probe-janitor > /dev/null; do sleep 0.2; done
sleep 2
kill -KILL "$(pidof probe-janitor | tr ' ' '\n' | tail -n 1)" $!
wait $!
check 'if its helper is killed too, probes are left' grep -q perf_ftrace /sys/kernel/tracing/uprobe_events
run trace -G sys_getppid -- true > /dev/null
same "which the next run removes, and nobody else's" 'p:mine/own' "$(cut -d ' ' -f 1 /sys/kernel/tracing/uprobe_events)"
echo '-:mine/own' >> /sys/kernel/tracing/uprobe_events
check 'the program has run on through all that' kill $server
wait

ODD='a "b";c:d+e'
cp requests "$ODD"
run record -T sys_getppid --user "./$ODD:u_parse" -- "./$ODD" plain 1 > /dev/null
# shellcheck disable=SC2016 # no expansion
same "a file's name stays one word" 'u_parse [a$20$22b$22$3bc$3ad+e]' "$(perf ftrace report --folded | sed -n 's/^\(u_parse[^;]*\) [0-9]*$/\1/p')"
same 'that can be read in again' 1 "$(perf ftrace report --graph > text; run report -i text > /dev/null; count u_parse)"
same 'a debug file' '0 2' "$(run profile -T sys_getppid --user split:u_parse -- ./split plain 2) $(count u_parse)"
same 'one file by two names, less a function' '0 2 ' \
	"$(run profile -T sys_getppid --user 'requests:u_parse' --user './requests:u_*,!u_ask' -- ./requests plain 2) $(count u_parse) $(count u_ask)"

# refused MESSAGE OPTION...
refused() {
	local message="$1"
	shift
	contains "$*" "255 $message" "$(run trace "$@" -- touch ran) $(grep -o -- "$message" err)"
}
mkfifo fifo
for spec in requests requests: :main; do
	refused 'does not name a file and its functions' --user $spec
done
refused 'has a C++ name' --user ./throws:A::b
refused 'in the usual places' --user missing:main
refused 'No such file' --user ./missing:main
cp requests other-class
printf '%b' "$(by_machine '\02' '\01')" | dd of=other-class bs=1 seek=4 conv=notrunc 2> /dev/null
for file in /etc/passwd /tmp ./fifo ./split.debug ./other-class; do
	refused 'is not a program or a shared library' --user $file:main
done
refused 'has no symbols' --user ./stripped:main
refused 'leave no function' --user './requests:main,!main'
refused 'None of the user functions' --user ./requests:_start,refused
for options in '--graph-opts thresh=5' '--graph-opts nosleep-time' '-C 0' '-t function'; do
	# shellcheck disable=SC2086 # two words
	contains "$options" 'does not go with' "$(perf ftrace trace --user ./requests:main $options -- touch ran 2>&1)"
done
check 'none of those ran the command' [ ! -e ran ]

same 'every function of the C library' 0 "$(run profile -T sys_getppid --user 'libc:*' -- ./requests threads 5)"
same 'the program runs, and its calls are counted' 'result 0 15 3' "$(grep result out) $(count getppid) $(count pthread_create)"
cat err
same 'nothing is left behind' '' "$(leftovers)"
finish
