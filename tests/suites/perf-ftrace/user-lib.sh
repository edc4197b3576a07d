# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# What the tests of "perf ftrace --user" share. They run in a copy of the programs' folder.

# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

cp -r /mnt/user /tmp
cd /tmp/user || exit

# run PERF-FTRACE-ARGUMENT...: keep the output in "out" and the notes in "err", and print the status.
run() { perf ftrace "$@" > out 2> err; echo $?; }

# shape [FILE]: a graph as one line, with no files after the names, and with "!" for a remark.
# A leaf has two lines if perf happened to read the buffer in the middle of it.
shape() { sed 's/ \[[^]]*\]//; s/|  *\/\* .*/| !/' "${1:-out}" > shape && graph_shape shape | sed 's/{ }/;/g'; }

# count FUNCTION: its calls, in the default profile.
count() { awk -v name="$1" '$5 == name { print $4 }' out; }

# What a run must not leave behind.
leftovers() {
	cat /sys/kernel/tracing/uprobe_events
	ls /sys/kernel/tracing/instances
	grep -l probe-janitor /proc/[0-9]*/comm 2> /dev/null
}
