# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Tracing stops at a fatal fault, before the oops is printed, and at no other.
# machines: arm ppc64le
# topics: arm-graph
# qemu: --append log_buf_len=4M
# warns: yes
# timeout: 120
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

# The test reads the log itself. On the console, an oops would end it.
if has_config ARM; then
	put /sys/class/tty/ttyAMA0/console N
else
	dmesg -n 1
	put /sys/module/printk/parameters/console_no_auto_verbose Y
fi
put /proc/sys/kernel/panic_on_oops 0
put /proc/sys/kernel/ftrace_dump_on_oops 1,named

load crash
mkdir instances/named instances/other
for dir in . instances/named; do
	put $dir/tracing_on 0
	put $dir/buffer_size_kb 24
	put $dir/set_graph_function c_crash
	put $dir/current_tracer function_graph
	put $dir/options/funcgraph-irqs 0
done

provoke() {
	dmesg -c > /dev/null
	for dir in . instances/named; do
		: > $dir/trace
		put $dir/tracing_on 1
	done
	sh -c "echo $1 > /proc/crash" 2> /dev/null
}

states() { cat tracing_on instances/named/tracing_on instances/other/tracing_on | xargs; }

for how in null wild call bug undefined; do
	provoke $how
	dmesg | sed -n '/Dumping ftrace buffer/,/Dumping ftrace instance/p' > /tmp/top
	dmesg | sed -n '/Dumping ftrace instance named/,$p' > /tmp/named
	for dump in top named; do
		same "$how: the $dump buffer has the driver's calls" 2 "$(grep -c '|  *c_\(crash\|prepare\)' /tmp/$dump)"
		same 'and none that prints the oops' 0 "$(grep -c '| .*printk' /tmp/$dump)"
	done
	same 'an instance that is not named goes on' '0 0 1' "$(states)"
done

provoke fixed
contains 'a fault that is fixed up was taken' "$(by_machine fixup_exception search_exception_tables)" "$(cat trace)"
same 'and stops nothing' '1 1 1' "$(states)"
provoke warn
same 'nor does a warning' '1 1 1' "$(states)"
finish
