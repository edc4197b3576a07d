# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# After an oops or a panic(), a 24 KB buffer's dump on the console has the driver's calls,
# and perf's report leads with them.
# needs: host arm
# root: no
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=qemu/status.sh
. qemu/status.sh

tests/lib/stage arm
for how in null panic; do
	qemu/run --console "$scratch/console" --share build/arm/tests --append 'ftrace_dump_on_oops trace_buf_size=24K' arm -- \
		sh -c "insmod /mnt/modules/crash.ko; cd /sys/kernel/tracing; echo \$\$ > set_ftrace_pid
			echo function_graph > current_tracer; echo $how > /proc/crash" 2> /dev/null
	same "$how: the kernel crashed" "$RUN_CRASHED" $?
	same "the dump has the driver's calls" 2 "$(grep -ac '|  *c_\(crash\|prepare\)' "$scratch/console")"
	same 'and none that prints the report' 0 "$(grep -ac '| .*printk' "$scratch/console")"
	lead=$(build/host/perf ftrace report -i "$scratch/console" 2> /dev/null | sed '/^$/,$d')
	contains 'the report has the call that crashed' 'c_crash [crash](' "$(sed '/last calls/,$d' <<< "$lead")"
	contains 'and ends with the one before the fault' 'c_prepare [crash]() in c_crash' "$(tail -n 1 <<< "$lead")"
done
finish
