# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace record saves every call in a file that trace-cmd reads too, and leaves a whole file or none.
# machines: arm ppc64le
# topics: arm-graph graph-controls
# fragments: !debug
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

PARAMETERS=/sys/module/burn/parameters
REQUESTS="echo fast_requests > $PARAMETERS/run"
mkdir /tmp/work
cd /tmp/work || exit

# record OPTION... SCRIPT: print the status.
record() { perf ftrace record "$@" > /dev/null 2> /tmp/err; echo $?; }
count() { perf ftrace report "$@" 2> /tmp/notes | awk '$5 == "burn_request" { print $4 }'; }

load burn
put $PARAMETERS/requests 20000
same 'record' 0 "$(record -m 1M -T burn_request -- sh -c "$REQUESTS; sleep 0.5; $REQUESTS; sleep 0.5; $REQUESTS")"
same 'has more calls than its buffer holds' 60000 "$(count)"
same 'only its owner can read it' '-rw-------' "$(stat -c %A trace.dat)"
contains 'it has the overhead' 'ns a call' "$(perf ftrace report -s self --subtract-overhead | head -n 1)"
same 'and the modules' 1 "$(perf ftrace report | grep -c 'burn_request \[burn\]')"

put $PARAMETERS/requests 100
record -T burn_request -- sh -c "$REQUESTS" > /dev/null
same 'an earlier recording is kept, and nothing else' 'trace.dat trace.dat.old' "$(echo *)"
same 'trace-cmd finds the same calls' 100 "$(trace-cmd report 2> /tmp/err | grep -c 'burn_request()')"
same 'and has no complaint' '' "$(cat /tmp/err)"
same "perf's own events are not in the graph" 0 "$(perf ftrace report --graph | grep -c 'sched_')"

record -G do_nanosleep -e 'timer:hrtimer_star?' -- sleep 0.01 > /dev/null
contains 'those of -e are' 'function=hrtimer_wakeup' "$(perf ftrace report --graph | grep '/\* hrtimer_start: ')"

if has_config FUNCTION_GRAPH_RETVAL; then
	record --errors -G fail_top -- sh -c "echo > $PARAMETERS/fail; true" > /dev/null
	contains '--errors is answered later' 'fail_origin [burn]' "$(perf ftrace report --errors -G fail_top 2> /tmp/notes)"
	contains 'with a note of what was left out' 'recorded with --errors' "$(cat /tmp/notes)"
fi

put $PARAMETERS/requests 20000
taskset 1 perf ftrace record -m 8K -T burn_request -- sh -c "echo burst > $PARAMETERS/run" 2> /tmp/err
same 'the status after lost events' 2 $?
perf ftrace report > /dev/null 2> /tmp/notes
same 'the report has the same status and number' "2 $(sed -n 's/^Warning: \([0-9]*\) events were lost.*/\1/p' /tmp/err)" \
	"$? $(sed -n 's/.*at least \([0-9]*\) in all.*/\1/p' /tmp/notes)"

# Room for the symbols and the BTF, and for about half of the calls.
mkdir /tmp/small
mount -t tmpfs -o size=$(($(stat -c %s trace.dat) + 6000000)) none /tmp/small
same 'the status when the disk fills up' 2 \
	"$(record -m 2M -o /tmp/small/full.dat -T burn_request -- sh -c "for i in \$(seq 20); do $REQUESTS; sleep 0.1; done; : > /tmp/ran")"
contains 'is explained' 'the disk is full' "$(cat /tmp/err)"
check 'the command runs to its end' [ -e /tmp/ran ]
at_least 'the calls until then are kept' 20000 "$(count -i /tmp/small/full.dat)"
contains 'and the report says that some are missing' 'calls are missing' "$(cat /tmp/notes)"

header=$(stat -c %s trace.dat.old)
rm /tmp/small/* /tmp/ran
mount -o remount,size=$((header / 2)) /tmp/small
same 'a disk with no room for the header' 255 "$(record -o /tmp/small/x.dat -T burn_request -- touch /tmp/ran)"
check 'is found before the command starts' [ ! -e /tmp/ran ]
mount -o remount,size=$((header + 1800000)) /tmp/small
same 'a recording that just fits is whole' '0 20000' \
	"$(record -o /tmp/small/x.dat -T burn_request -- sh -c "$REQUESTS") $(count -i /tmp/small/x.dat)"

same 'a limit on the size of a file is as a full disk' 2 "$(ulimit -f $(((header + 1000000) / 512))
	record -m 2M -o limited.dat -T burn_request -- sh -c "for i in \$(seq 8); do $REQUESTS; sleep 0.1; done; : > /tmp/ran")"
check 'the command runs to its end' [ -e /tmp/ran ]
at_least 'and calls are kept' 5000 "$(count -i limited.dat)"

mkdir /tmp/elsewhere
ln -s ../elsewhere/linked.dat link
for target in 'is not there yet' 'is there'; do
	record -o link -T burn_request -- sh -c "$REQUESTS" > /dev/null
	same "a link is followed to a file that $target" '../elsewhere/linked.dat 20000' "$(readlink link) $(count -i /tmp/elsewhere/linked.dat)"
done

rm -f ./* /tmp/ran
perf ftrace record -T burn_request -- sh -c "$REQUESTS; : > /tmp/ran; exec sleep 100" 2> /dev/null &
until [ -e /tmp/ran ]; do sleep 0.1; done
kill -TERM $!
wait $!
same 'SIGTERM ends a recording in good order' '0 20000' "$? $(count)"

rm ./* /tmp/ran
same 'a directory that is not there' 255 "$(record -o /missing/x -- touch /tmp/ran)"
check 'is found before the command starts' [ ! -e /tmp/ran ]
same 'a device' '255 c' "$(record -o /dev/null -- true) $(stat -c %A /dev/null | cut -c1)"
same 'an event that is not there' 255 "$(record -e sched:missing -- true)"
contains 'is named' "No tracepoint or probe matches 'sched:missing'" "$(cat /tmp/err)"
same 'no refusal leaves anything' '' "$(ls; ls /sys/kernel/tracing/instances)"
finish
