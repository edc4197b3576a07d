# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# With no vmlinux, perf probe fetches a function's arguments by name from the
# kernel's BTF, or says that the kernel has none.
# machines: arm ppc64le
# topics: arm-args
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

# refused PROBE MESSAGE
refused() {
	local said
	said=$(perf probe "$1" 2>&1) && fail "'$1' is accepted"
	contains "'$1' is refused" "$2" "$said"
	same 'and leaves no probe' '' "$(cat kprobe_events)"
}

if ! has_config PROBE_EVENTS_BTF_ARGS; then
	refused 'vfs_read count' CONFIG_DEBUG_INFO_BTF
	finish
fi

# fetches PROBE TEXT: reading /tmp/known makes an event with that text.
fetches() {
	check "'$1' is accepted" perf probe -q "$1"
	put events/probe/enable 1
	traced 'dd if=/tmp/known of=/dev/null bs=1234 count=1 status=none'
	put events/probe/enable 0
	check "and fetches $2" grep -q -- "$2" trace
	put kprobe_events ''
}

printf %77s '' > /tmp/known
fetches 'do_sys_openat2 filename:string' 'filename="/tmp/known"'
fetches 'do_sys_openat2 dfd:s32 name=filename:string@user' 'dfd=-100 name="/tmp/known"'
# On ppc64le, a system call's only argument is the registers.
! has_config ARM || fetches 'sys_openat filename:string' 'filename="/tmp/known"'
fetches 'vfs_read count:u32 file->f_inode->i_size:s64' 'count=1234 i_size=77$'
fetches 'vfs_open path->dentry->d_name.name:string' ' name="known"'
# shellcheck disable=SC2016 # perf's word
fetches 'vfs_read $params' 'file=.* buf=.* count=\(1234\|0x4d2\) pos='

load calls
if has_config DEBUG_INFO_BTF_MODULES; then
	check 'a module can be named' perf probe -q -m calls "t_early \$params"
	# Stock Linux does not find "calls:t_early" in BTF.
	check 'and the probe has only the function' grep -q ' t_early.*=' kprobe_events
	contains 'which is listed' probe:t_early "$(perf probe -l)"
	check 'and deleted' perf probe -q -d '*'
else
	contains 'a module that has no BTF' 'The kernel says: ' "$(perf probe -m calls "t_early \$params" 2>&1)"
fi

refused 'vfs_read nosuch' 'The kernel says: '
refused 'vfs_open path:string' 'The kernel says: '
refused 'vfs_read+8 count' 'needs debuginfo'
refused 'vfs_rea* count' 'needs debuginfo'
refused "$(awk '$2 == "t" && $3 ~ /^[a-z_]*$/ && seen[$3]++ { print $3; exit }' /proc/kallsyms) dev" 'the same name'
refused 'vfs_read buf[1]' 'needs debuginfo'
refused 'vfs_read count:x' 'needs debuginfo'

# perf goes by this file, which says what the kernel can do.
grep -v '<argname>' README > /tmp/README
mount -o bind /tmp/README README
refused 'vfs_read count' CONFIG_DEBUG_INFO_BTF
finish
