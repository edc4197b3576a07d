# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A recording says which process each thread was in, and the device can make a timeline of it.
# machines: arm ppc64le
# topics: arm-graph graph-controls
# fragments: !debug
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

cd /tmp || exit
check 'record' perf ftrace record -a -T vfs_read -- sh -c 'echo $$ > pid; exec /mnt/bin/crowd'
same 'the threads that have exited' 2 "$(grep -ac "thread [0-9]* $(cat pid)\$" trace.dat)"

perf ftrace report --perfetto > timeline 2> notes
same 'the status of the report' 0 $?
at_least 'the bytes of the timeline' 500 "$(wc -c < timeline)"
same 'it has every switch' '' "$(grep 'switch' notes | grep -v ' ms ')"
same 'the top-level option is left alone' 0 "$(cat /sys/kernel/tracing/options/record-tgid)"
finish
