# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # perf's variables
# From DWARF, the host's perf defines probes that fetch an ARM kernel's values whole.
# needs: host arm
# fails-on-stock: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
export HOME=$scratch
load_target arm

# arguments OPTION...: those of the probe that perf would add.
arguments() { "$PERF" probe "$@" 2>&1 | cut -d' ' -f3-; }
kernel() { arguments -k "$OUT/vmlinux" -D "$1"; }

same 'an argument' 'offset=[%r2,%r3]:s64 whence=+0(%sp):s32' "$(kernel 'shmem_file_llseek offset whence')"
same 'a result' '[%r0,%r1]:x64' "$(kernel 'shmem_file_llseek%return $retval')"
same 'a result of one word' '$retval' "$(kernel 'vfs_read%return $retval')"
for name in sys_connect __se_sys_connect; do
	same "$name has the types that it declares" 'fd=%r0:s32 uservaddr=%r1:x32 addrlen=%r2:s32' \
		"$(kernel "$name fd uservaddr addrlen" | sed 's/:u32/:x32/')"
done

"${CROSS}gcc" -O2 -g -marm -mbig-endian -nostdlib -e main -o "$scratch/wide" tests/lib/entries/wide.c
same 'on a big-endian machine the low word is the second' 'wide=[%r2,%r3]:s64 low=%r3:s32' \
	"$(arguments -x "$scratch/wide" -D 'gap wide low=wide:s32')"
same 'in a result too' '%r1:s32' "$(arguments -x "$scratch/wide" -D 'gap%return $retval:s32')"
same 'the probes of one event have one type' '$retval:x64 [%r0,%r1]:x64' \
	"$(arguments -x "$scratch/wide" -D 'both=[gn]a*%return $retval' | LC_ALL=C sort | paste -sd' ')"
same 'in a constant too' 'large=[\0x5,\0x6]:s64' "$(arguments -x "$scratch/wide" -D 'locals:8 large')"
finish
