# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A module that is unloaded during a trace keeps its names, never gets another's, and does not lose events unnoticed.
# The fragment "fprobe" has the sample module with a tracepoint.
# machines: arm
# topics: arm-graph graph-controls arm-args
# fragments: fprobe !debug
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

cd /tmp || exit
USE='echo quiet_chain > /sys/module/calls/parameters/run'

live() { perf ftrace profile "$@"; }
recorded() { perf ftrace record "$@" && perf ftrace report; }
rows() { awk '!/^#/ { sub(/^0x.*/, "address", $5); print $4, $5 $6 }'; }
page_of() { awk -v name="$1" '$3 == name { print substr($1, 1, length($1) - 3) }' /proc/kallsyms; }

for way in live recorded; do
	load calls
	same "$way: a module that has gone" '1 t_outer[calls]' "$($way -T t_outer -- sh -c "$USE; rmmod calls" 2> err | rows)"

	sleep 0.5
	load calls
	page=$(page_of t_outer)
	got=$($way -T t_outer -- sh -c "$USE; rmmod calls; sleep 0.5; modprobe trace-events-sample" 2> err | rows)
	# The kernel chooses where a module goes.
	if grep -q "^$page... [tT] .*\[trace_events_sample\]" /proc/kallsyms; then
		same 'and whose place another has taken' '1 address' "$got"
		contains 'gets a warning' 'more than one module' "$(cat err)"
	else
		same 'and after which another has come' '1 t_outer[calls]' "$got"
	fi
	rmmod trace_events_sample
done

# The first sleep is long enough for the event, and for the calls to fill some pages.
UNLOAD='sleep 1.2; dd if=/dev/zero of=/dev/null bs=1 count=3000; sleep 0.3; rmmod trace_events_sample'
for command in trace record; do
	modprobe trace-events-sample
	perf ftrace $command -a -m 256K -T vfs_read -e sample-trace:foo_bar -- sh -c "$UNLOAD" > /dev/null 2> err
	same "$command: the status when an event's module is unloaded" 2 $?
	contains 'is explained' 'sample-trace:foo_bar has gone' "$(cat err)"
done
perf ftrace report --graph > out 2> err
same 'the report has that status too' 2 $?
contains 'and the events that were saved in time' 'hello' "$(grep -m 1 'foo_bar: ' out)"
finish
