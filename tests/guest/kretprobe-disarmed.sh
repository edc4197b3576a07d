# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A task that sleeps under a kretprobe returns after all kprobes have been disarmed.
# machines: arm ppc64le
# power8: too
# timeout: 120
# shellcheck source=tests/guest-lib.sh
. /mnt/guest-lib.sh

load calls
load stacks
put kprobe_events 'r:sleep t_sleep'
put events/kprobes/enable 1
run_case stacks sleep
put /sys/kernel/debug/kprobes/enabled 0
check 'the sleeper returns' run_case stacks stop
finish
