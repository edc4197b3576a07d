# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Each instance has its own graph filters, depth and threshold, or else the top level's.
# machines: arm ppc64le
# topics: arm-graph
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

A=instances/a B=instances/b
REQUEST='burn_request{ burn_step; }'

# record CASE PLACE...
record() {
	local name="$1" place
	shift
	for place; do : > "$place/trace"; put "$place/tracing_on" 1; done
	run_case burn "$name"
	for place; do put "$place/tracing_on" 0; done
}

shape() { graph_shape "$1/trace"; }

load burn
mkdir $A $B
for place in . $A $B; do
	put "$place/tracing_on" 0
	put "$place/set_ftrace_filter" 'burn_*'
	put "$place/current_tracer" function_graph
done

put set_graph_function burn_request
record deep $A
same "an instance follows the top level's filter" "$REQUEST" "$(shape $A)"
contains 'and shows it' burn_request "$(cat $A/set_graph_function)"

put $A/set_graph_function burn_step
: > $B/set_graph_function
record deep . $A $B
same 'its own replaces that' 'burn_step;' "$(shape $A)"
same "the top level's is kept, and ends six calls down in another's graph" "$REQUEST" "$(shape .)"
same 'an empty one of its own means every function' 6 "$(grep -c burn_tiny $B/trace)"

put /sys/module/burn/parameters/levels 4
record deep . $B
same 'or five' "$REQUEST" "$(shape .)"
put /sys/module/burn/parameters/levels 5

put set_graph_notrace burn_stall
record large_request .
same 'it goes on after a call of set_graph_notrace' 2001 "$(grep -c burn_step trace)"
: > set_graph_notrace

put max_graph_depth 1
put $B/max_graph_depth 0
record deep . $B
same 'the depth counts from the function that was asked for' 'burn_request;' "$(shape .)"
same "an instance's depth is its own" 6 "$(grep -c burn_tiny $B/trace)"
put max_graph_depth 0

put $B/set_graph_notrace burn_request
record deep . $B
same 'so is set_graph_notrace' "0 $REQUEST" "$(grep -c burn_step $B/trace) $(shape .)"

put $B/tracing_thresh 0
put $A/set_graph_function burn_request
put tracing_thresh 30000
put /sys/module/burn/parameters/requests 1
record one_slow_request $A $B
same "a running instance follows the top level's threshold" '} }' "$(shape $A)"
record deep $B
same 'unless it has its own' 6 "$(grep -c burn_tiny $B/trace)"
put tracing_thresh 0

put $B/tracing_thresh 30000
put $B/max_graph_depth 1
for control in set_graph_function set_graph_notrace max_graph_depth tracing_thresh; do
	put $B/$control default
	same "\"default\" gives back the top level's $control" "$(cat $control)" "$(cat $B/$control)"
done
record deep $B
same 'and they are in force' "$REQUEST" "$(shape $B)"
put max_graph_depth 1
record deep $B
same 'as are changes to them' 'burn_request;' "$(shape $B)"
put max_graph_depth 0
check 'the top level has no default' not sh -c 'echo default > max_graph_depth 2> /dev/null'

exec 3< $B/set_graph_function
check 'an instance with a filter open cannot be removed' not rmdir $B
exec 3<&-
check 'it can afterwards' rmdir $A $B

run_case burn fast_requests
record deep .
same 'a call while tracing was off does not start a graph' "$REQUEST" "$(shape .)"

# A task is in a function of set_graph_notrace when the tracer stops. There are 16 slots.
: > set_graph_function
mkfifo /tmp/go
put set_ftrace_filter 'fifo_open burn_request'
put set_graph_notrace fifo_open
sh -c 'read -r _ < /tmp/go; echo fast_requests > /sys/module/burn/parameters/run' &
until grep -q 'wait_for_partner\|fifo_open' /proc/$!/stack; do :; done
for _ in $(seq 16); do put current_tracer nop; put current_tracer function_graph; done
put tracing_on 1
echo > /tmp/go
wait
same 'a task is traced, whatever it was doing when the slot was last used' 'burn_request;' "$(shape .)"
finish
