# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A call chain is the same with uretprobes on its functions as without: also after a
# tail call, a longjmp() and a fork(), and from frame pointers as from a stack dump.
# machines: arm ppc64le
# fails-on-stock: arm ppc64le
# matrix-on: arm-thumb2
# shellcheck source=tests/suites/user-stacks/user-stacks-lib.sh
. /mnt/user-stacks-lib.sh

chains() { echo "$(chain leaf); $(chain inner); $(chain forked)"; }

# probed KIND MODE FUNCTION...
probed() {
	local kind="$1" mode="$2" name probes=''
	shift 2
	for name in "$@"; do probes="$probes -a frames:$name=$name%return"; done
	# shellcheck disable=SC2086 # several options
	perf probe -q -x "/tmp/frames-$kind" $probes || fail "probe $*"
	put events/frames/enable 1
	record "$kind" "$mode"
	at_least "$kind, $mode: returns from $1" 1 "$(awk -v name="$1" 'index($2, name) == 1 { print $3 }' uprobe_profile)"
	same "$kind, $mode: with probes on $*" "$plain" "$(chains)"
	put events/frames/enable 0
	: > uprobe_events
}

# Without arch_uretprobe_is_alive(), a longjmp() out of a probed function kills the program.
left_by_longjmp='abandoned jumper'
grep -q ' T arch_uretprobe_is_alive$' /proc/kallsyms || left_by_longjmp=''

# compare KIND MODE
compare() {
	record "$@"
	plain=$(chains)
	contains "$1, $2: with no probes" 'inner varargs middle outer main;' "$plain"
	contains "$1, $2: and in a child" 'outer main' "${plain##*;}"
	# shellcheck disable=SC2086 # several names
	probed "$@" leaf inner varargs middle tail outer forked $left_by_longjmp
	probed "$@" leaf outer
}

compare gcc fp
compare gcc dwarf,32768
has_config ARM || finish
compare clang fp
# Thumb code can be probed only with the topic arm-thumb-uprobes.
! has_config ARM_THUMB_UPROBES || ! perf probe -qn -x /tmp/frames-thumb -a leaf || compare thumb dwarf,32768
finish
