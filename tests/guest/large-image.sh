# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# In a kernel that is larger than a branch reaches, a function near either end is
# traced, and one that reaches neither is refused with a message.
# machines: arm
# fragments: large
# shellcheck source=tests/guest-lib.sh
. /mnt/guest-lib.sh

address() { echo $((0x$(sed -n "s/ [Tt] $1\$//p" /proc/kallsyms))); }
at_least 'MiB from the trampoline to vfs_statfs' 32 $((($(address vfs_statfs) - $(address ftrace_caller)) >> 20))

put set_ftrace_filter 'vfs_read vfs_statfs'
put current_tracer function_graph
put tracing_on 1
stat -f / > /dev/null
put tracing_on 0
contains 'the far function is traced' 'vfs_statfs;' "$(graph_shape)"

check 'one in the middle is not offered' not grep -qx vfs_utimes available_filter_functions
check 'the log says why' sh -c 'dmesg | grep -q "out of branch range and cannot be traced"'
put kprobe_events 'p:middle vfs_utimes'
put events/kprobes/enable 1
touch /tmp
same 'a kprobe on it still works' '1 0' "$(probe_hits middle)"
finish
