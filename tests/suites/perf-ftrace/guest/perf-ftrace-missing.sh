# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace shows a call that is stuck, and says so whenever calls are missing from a trace.
# machines: arm ppc64le
# topics: arm-graph graph-controls return-probes
# fragments: !debug
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

PARAMETERS=/sys/module/burn/parameters

# run PERF-ARGUMENT...: print the status.
run() { perf ftrace "$@" > /tmp/out 2> /tmp/err; echo $?; }

# number PATTERN FILE: the digits that its group matches.
number() { sed -n "s/$1.*/\\1/p" "$2" | head -n 1; }

# One child has been stuck for a second when this ends. Another was killed a second before.
mkfifo /tmp/fifo
cat > /tmp/stick << 'END'
/bin/cat /tmp/fifo > /dev/null 2>&1 &
until grep -q fifo_open /proc/$!/stack; do :; done
echo $! > /tmp/stuck
/bin/sh -c 'kill -KILL $$' 2> /dev/null
sleep 1
END
stuck() {
	run "$@" --inherit -- sh /tmp/stick
	kill "$(cat /tmp/stuck)"
}

same '--slower-than' 0 "$(stuck trace -G fifo_open -G get_signal --slower-than 900ms)"
at_least 'has a stuck call, with its milliseconds' 1000 "$(number '^# fifo_open took at least \([0-9]*\)' /tmp/out)"
contains 'and its graph so far' ' schedule() {' "$(cat /tmp/out)"
same 'and no other' 1 "$(grep -c '^# .* took' /tmp/out)"

same 'the profile' 0 "$(stuck profile -T fifo_open -T get_signal)"
at_least 'counts it' 1000000 "$(awk '$5 == "fifo_open" { print int($3) }' /tmp/out)"
same 'and lists it, but not the call that a task died in' fifo_open "$(sed -n 's/.* ms in cat-[0-9]*: //p; /get_signal/p' /tmp/err)"

same '--errors' 0 "$(stuck trace --errors -G fifo_open)"
at_least 'lists it too' 1000 "$(number '^  \([0-9]*\)\.[0-9]* ms in cat-[0-9]*: fifo_open > .*schedule' /tmp/err)"

same 'the plain trace' 0 "$(stuck trace -G fifo_open --graph-opts verbose)"
perf ftrace report -i /tmp/out --slower-than 900ms > /tmp/slow
at_least 'says when it ended' 1000 "$(number '^# fifo_open took at least \([0-9]*\)' /tmp/slow)"
contains 'and which tasks died' 'prev_state=Z' "$(cat /tmp/out)"
run trace -C 0 -G fifo_open --graph-opts verbose -- true > /dev/null
contains 'or that it has only some CPUs' '# only some CPUs were traced' "$(cat /tmp/out)"

put set_ftrace_filter fifo_open
put current_tracer function_graph
put options/funcgraph-abstime 1
put options/function-fork 1
traced '. /tmp/stick'
kill "$(cat /tmp/stuck)"
perf ftrace report -i trace --chrome > /tmp/out 2> /dev/null
at_least 'so does the trace file, for the timeline' 1000000 "$(number '.*"fifo_open".*"dur":\([0-9]*\)' /tmp/out)"
same 'an end that does not move once tracing is off' 2 "$(cat trace trace | grep 'traced until' | uniq -c | awk '{ print $1 }')"
contains "one CPU's file says what it is" '# only some CPUs were traced' "$(cat per_cpu/cpu0/trace)"
put events/sched/sched_process_fork/trigger traceon:1
put events/sched/sched_process_exit/trigger traceoff:1
/bin/true
same 'an end is forgotten when a trigger has traced since' '0 0' "$(cat tracing_on) $(grep -c 'traced until' trace)"
put events/sched/sched_process_fork/trigger '!traceon:1'
put events/sched/sched_process_exit/trigger '!traceoff:1'
put options/funcgraph-abstime 0

load burn
put set_ftrace_filter burn_request
put $PARAMETERS/requests 5000
put buffer_size_kb 16
traced "echo fast_requests > $PARAMETERS/run"
same 'the report of a trace that was overwritten' 2 "$(run report -i trace)"
same 'has the number of lost events' "$(lost_events)" "$(number '.*at least \([0-9]*\) in all' /tmp/err)"
same 'and the trace has their place' 1 "$(grep -m 1 -c '^# CPU:. .LOST' trace)"
put buffer_size_kb 1024

# More than a shadow stack holds, and less than a kernel stack does.
levels=$(by_machine 200 120)
put $PARAMETERS/levels $((levels - 1))
too_deep() { number '^Warning: \([0-9]*\) calls were too deep' /tmp/err; }
deep() { run "$@" -T burn_deep -- sh -c "echo deep > $PARAMETERS/run"; }

same 'a profile of calls that are too deep' 2 "$(deep profile)"
same 'has each, or counts it as missing' "$levels" $(($(awk '$5 == "burn_deep" { print $4 }' /tmp/out) + $(too_deep) + 0))
same 'with --slower-than' 2 "$(deep trace --slower-than 1ns)"
same 'but not if the call is dropped as fast' 0 "$(deep trace --slower-than 100s)"

# Another user of the graph takes room too.
put set_ftrace_filter burn_deep
put set_ftrace_pid ''
: > trace
put tracing_on 1
same 'the plain trace, beside another' 2 "$(deep trace -G burn_deep)"
same 'has each, or counts it' "$levels" $(($(grep -c 'burn_deep.*[;{]' /tmp/out) + $(too_deep) + 0))
put tracing_on 0
same "the report of the other's" 2 "$(run report -i trace)"
same 'does the same' "$levels" $(($(awk '$5 == "burn_deep" { print $4 }' /tmp/out) + $(too_deep) + 0))

put set_ftrace_filter burn_request
put $PARAMETERS/requests 1
put kprobe_events 'r5:slept do_nanosleep'
put events/kprobes/slept/enable 1
traced "echo fast_requests > $PARAMETERS/run; /mnt/bin/sleepers 30 true"
missed() { probe_hits slept | cut -d ' ' -f 2; }
before=$(missed)
at_least 'a kretprobe with 5 instances misses sleepers' 25 "$before"
same 'the report says so' "2 $before" "$(run report -i trace) $(number '.*return probes missed \([0-9]*\)' /tmp/err)"
same 'each mark names the probe' "$before" "$(grep -c 'too low: slept' trace)"
traced "echo fast_requests > $PARAMETERS/run; /mnt/bin/sleepers 200 true"
check 'many misses leave few marks' [ "$(grep -c 'too low: slept' trace)" -lt 150 ]
run report -i trace > /dev/null
contains 'and a lower bound' 'calls or more' "$(cat /tmp/err)"
put events/kprobes/slept/enable 0
put current_tracer nop

before=$(missed)
perf record -e kprobes:slept -o /tmp/perf.data -- /mnt/bin/sleepers 30 true
at_least 'under perf record too' 25 $(($(missed) - before))
same 'and perf report has them as lost samples' $(($(missed) - before)) \
	"$(perf report -i /tmp/perf.data --stdio 2> /dev/null | sed -n 's/^# Total Lost Samples: //p')"
at_least 'perf trace says them' 25 "$(perf trace -e kprobes:slept -- /mnt/bin/sleepers 30 true 2>&1 | grep -c 'LOST 1 samples')"
finish
