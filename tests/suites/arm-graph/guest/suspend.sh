# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The graph tracer comes through a CPU that loses its state, and through suspend.
# machines: arm
# fails-on-stock: arm
# fragments: arm
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

load sleeper
for name in cpu_suspend soft_restart cpu_resume_arm s2idle_state; do
	put /sys/module/sleeper/parameters/${name}_at "0x$(sed -n "s/ . $name\$//p" /proc/kallsyms)"
done

put set_ftrace_filter 's_*:mod:sleeper'
put current_tracer function_graph
check 'the CPU resumes' traced 'echo power_down > /sys/module/sleeper/parameters/run'
same 'the graph goes on, without the call that never returns' \
	's_suspend{ s_resumed; } s_suspend{ s_resumed; }' "$(graph_shape)"

put current_tracer function
traced 'echo power_down > /sys/module/sleeper/parameters/run'
same 'the function tracer leaves out what runs while the CPU powers down' \
	's_suspend s_resumed s_suspend s_resumed' "$(sed -n 's/.*: \(s_[a-z_]*\).*<-.*/\1/p' trace | xargs)"

put set_ftrace_filter ''
for tracer in function function_graph; do
	put current_tracer $tracer
	check "$tracer: it resumes with the whole kernel traced" traced 'echo power_down > /sys/module/sleeper/parameters/run'
done

put set_ftrace_pid ''
put tracing_on 1
put /sys/power/pm_async 0
run_case sleeper set_alarm
put /sys/power/state freeze
same 'it comes back from suspend to idle' 1 "$(cat /sys/power/suspend_stats/success)"
finish
