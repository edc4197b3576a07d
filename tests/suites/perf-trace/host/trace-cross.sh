# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The host's perf trace reads an ARM recording by ARM's tables.
# needs: host arm
# fails-on-stock: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

cp "$BUILD/arm/tests/bin/syscalls" "$scratch"
qemu/run --share "$scratch" arm -- sh -c 'cd /tmp && perf trace record -q -m 64 /mnt/syscalls && cp perf.data /mnt' 2> /dev/null

trace() { HOME=$scratch "$PERF" trace -f -i "$scratch/perf.data" "$@" 2>&1 | sed 's/^.* syscalls\/[0-9]* //; s/  */ /g'; }

same 'the calls that failed' \
	'rmdir ENOENT unlinkat ENOENT statfs64 ENOENT connect EBADF msync EINVAL pread64 EBADF fallocate EBADF mmap2 EBADF _llseek EINVAL' \
	"$(trace --failure | sed -n '/^rmdir/,$ s/(.* = -1 \([A-Z]*\) .*/ \1/p' | xargs)"
contains 'their registers' 'fallocate(0x4d, 0x1, 0x2, 0x1, 0x4, 0x3) = -1' "$(trace --failure)"
contains 'an address as a result' ') = 0xa0000000' "$(trace | grep ^mremap)"
for mode in thread total; do
	same "the summary by $mode" '1 1' "$(trace -s --summary-mode=$mode | awk '$1 == "rmdir" { print $2, $3 }')"
done
finish
