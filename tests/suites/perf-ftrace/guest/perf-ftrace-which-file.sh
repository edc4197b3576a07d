# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace --errors says which file a call failed on, live and from a saved trace.
# machines: arm ppc64le
# topics: arm-graph graph-controls arm-args
# fragments: btf
# not-on: 6.12
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

errors() { perf ftrace trace "$@" 2> /dev/null; }

mkdir -p /tmp/dir/full
out=$(errors --errors=ENOTEMPTY -- /bin/rmdir /tmp/dir)
contains 'the path' 'rmdir(name="/tmp/dir") = -ENOTEMPTY' "$out"
contains 'and the name at the origin' 'shmem_rmdir(dentry="dir") = -ENOTEMPTY' "$out"

# The interpreter's name is in no system call's arguments.
sed 's,/ld\([-6]\),/no\1,' /mnt/bin/seek > /tmp/program
chmod +x /tmp/program
out=$(errors --errors=ENOENT -- sh -c 'exec /tmp/program')
contains 'a program that exists' 'filename="/tmp/program"' "$out"
contains 'lacks its interpreter' "$(by_machine /lib/no-linux-armhf.so.3 /lib64/no64.so.2)\"" "$(echo "$out" | grep open_exec)"

contains 'an open file' 'vfs_write(file="full") = -ENOSPC' "$(errors --errors=ENOSPC -- sh -c 'echo > /dev/full')"
contains "a name that the chain has only in the program's memory" 'do_readlinkat(pathname="/tmp/dir") = -EINVAL' \
	"$(errors --errors=EINVAL -- /bin/readlink /tmp/dir)"
contains 'a name that looks like part of a trace' 'name="/a=-2, b=\"\n) { */\e") = -ENOENT' \
	"$(errors --errors=ENOENT -- /bin/rmdir "$(printf '/a=-2, b="\n) { */\033')")"

AMONG='rmdir(dfd=-100, name="/tmp/dir") = -ENOTEMPTY'
contains 'among the other arguments' "$AMONG" "$(errors --errors --graph-opts args -- /bin/rmdir /tmp/dir)"
contains 'in the plain graph' '/* string: vfs_rmdir(dentry="dir") */' \
	"$(errors -G vfs_rmdir --graph-opts strings -- /bin/rmdir /tmp/dir)"
contains 'in the graph of a slow call' '/* string: vfs_rmdir(dentry="dir") */' \
	"$(errors -G vfs_rmdir --slower-than 1us --graph-opts strings -- /bin/rmdir /tmp/dir)"
same 'but only on request' 0 "$(errors -G vfs_rmdir --graph-opts args -- /bin/rmdir /tmp/dir | grep -c string:)"

perf ftrace record -o /tmp/trace.dat --errors -- /bin/rmdir /tmp/dir 2> /dev/null
contains 'from a recording' "$AMONG" "$(perf ftrace report -i /tmp/trace.dat --errors 2> /dev/null)"
trace-cmd report -i /tmp/trace.dat > /tmp/trace-cmd.txt
contains "from trace-cmd's text of that" 'name="/tmp/dir")' "$(perf ftrace report -i /tmp/trace-cmd.txt --errors 2> /dev/null)"

put current_tracer function_graph
for option in args retval strings; do put options/funcgraph-$option 1; done
put set_graph_function sys_rmdir
traced 'exec /bin/rmdir /tmp/dir 2> /dev/null'
put tracing_on 0
contains "from the kernel's text" 'name="/tmp/dir") = -ENOTEMPTY' "$(perf ftrace report -i trace --errors 2> /dev/null)"
finish
