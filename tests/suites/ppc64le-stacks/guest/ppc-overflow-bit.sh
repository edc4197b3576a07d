# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A return probe gives the right result in a program that has had an overflow.
# machines: ppc64le
# fails-on-stock: ppc64le
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

# shellcheck disable=SC2016 # the kernel's variable
put kprobe_events 'r:seek shmem_file_llseek result=$retval:s64'
put events/kprobes/seek/enable 1
put tracing_on 1
check 'the program sees its error' /mnt/bin/overflowed
same 'and so does the probe' 'result=-22' "$(grep overflowed- trace | grep -o 'result=.*')"
finish
