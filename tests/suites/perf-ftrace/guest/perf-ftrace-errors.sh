# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace --errors names the function that first returned an error.
# machines: arm ppc64le
# topics: arm-graph graph-controls arm-args
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

FAIL=/sys/module/burn/parameters/fail

errors() { perf ftrace trace "$@" > /tmp/out 2> /tmp/err || fail "perf ftrace trace $*"; }

# The functions of every chain.
chains() { sed -n 's/^ *\([a-z_][a-z_0-9]*\).* = -E.*/\1/p' /tmp/out | xargs; }

# With no BTF for the module, nothing tells whether its last call returns a value.
has_config DEBUG_INFO_BTF_MODULES && doubtful='' || doubtful='fail_void '
wanted="fail_top ${doubtful}fail_middle fail_origin"

load burn
errors --errors=EXDEV -- sh -c "cat /missing; echo > $FAIL; true"
cat /tmp/out
same 'one call failed with that error' 1 "$(grep -c '^# sys_write failed with EXDEV in sh-' /tmp/out)"
contains 'the chain goes through the file system' 'vfs_write kernfs_fop_write_iter' "$(chains)"
same 'past an error that was handled, a void function and half of a result' \
	"$wanted" "$(chains | sed 's/.*fail_top/fail_top/')"
[ -z "$doubtful" ] || contains 'the call that is in doubt is marked' \
	'fail_void [burn]() = -EXDEV (if it returns a value)' "$(cat /tmp/out)"

errors --errors -G fail_top -- sh -c "echo > $FAIL; true"
same '-G names the outermost function' "$wanted" "$(chains)"

if has_config DEBUG_INFO_BTF; then
	errors --errors -G sys_openat -- /bin/cat /missing
	contains 'not link_path_walk(), which is given the error and hands it back' 'path_openat step_into' "$(chains)"
fi

# The kernel saves a task's name at a switch. On one CPU, there is one before perf can read.
taskset 1 perf ftrace trace --errors --inherit -- sh -c 'mkdir /tmp; rmdir /missing; true' > /tmp/out 2> /tmp/err ||
	fail 'perf ftrace trace --errors --inherit'
has_config FUNCTION_GRAPH_STRINGS && name='name="/tmp"' || name=''
contains "a child's EEXIST" "filename_create($name) = -EEXIST" "$(cat /tmp/out)"
contains "another's ENOENT" '# sys_rmdir failed with ENOENT in rmdir-' "$(cat /tmp/out)"
! has_config DEBUG_INFO_BTF ||
	same 'no chain ends in a void function' 0 "$(grep -c 'rcu_read_\|_unlock\|dput\|putname' /tmp/out)"

errors --errors=EXDEV -G sys_write -m 64K -- dd if=/dev/zero of=/dev/null bs=1 count=5000
same 'calls that succeed neither print nor fill the buffer' 'No call failed with that error.' \
	"$(cat /tmp/out; grep -v records /tmp/err)"

errors --errors=EXDEV --inherit -- /mnt/bin/sleepers 200 sh -c "dd if=/dev/zero of=/dev/null bs=1 count=5000; echo > $FAIL; true"
same 'beside 200 sleeping threads, the error is found and nothing is lost' 1 \
	"$(grep -c '^# sys_write failed with EXDEV' /tmp/out; grep -i 'lost' /tmp/err)"
finish
