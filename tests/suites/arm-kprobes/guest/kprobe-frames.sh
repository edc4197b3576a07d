# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A kprobe on an instruction that lowers SP leaves the registers alone, whatever the amount.
# machines: arm
# fails-on-stock: arm-thumb2
# qemu: --smp 1
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

load frames
! has_config OPTPROBES || put /proc/sys/debug/kprobes-optimization 0
check 'frames of 4 to 256 bytes' run_case frames every_size
finish
