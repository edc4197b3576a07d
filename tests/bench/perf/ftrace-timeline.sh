# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The size of a timeline, beside that of the recording of the whole ARM kernel that it is made from.
# needs: arm
# shellcheck source=tests/bench/perf-lib.sh
. tests/bench/perf-lib.sh

"$TOP/qemu/run" --share . arm -- sh -c 'cd /tmp
	perf ftrace record -o calls.dat -a -- /bin/ls -lR /sys/bus /lib > /dev/null 2>&1
	perf ftrace record -o values.dat -a --graph-opts args,retval -- /bin/ls -lR /sys/bus /lib > /dev/null 2>&1
	cp *.dat /mnt'

for file in calls values; do
	calls=$("$PERF" ftrace report -i $file.dat 2> /dev/null | awk '!/^#/ { n += $4 } END { print n }') || true
	heading "$calls calls$([ $file = calls ] || echo ' with arguments and results'), bytes" trace.dat timeline
	trace-cmd convert -i $file.dat -o zstd.dat --file-version 7 --compression zstd > /dev/null 2>&1
	for view in --chrome --perfetto; do
		size=$({ "$PERF" ftrace report -i $file.dat $view 2> /dev/null || [ $? = 2 ]; } | wc -c)
		row "report $view" "$(wc -c < $file.dat)" "$size"
		row "... beside the recording compressed with zstd" "$(wc -c < zstd.dat)" "$size"
	done
done
