# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The kernel's own ARM_KPROBES_TEST and KPROBES_SANITY_TEST pass.
# On one CPU, since each of thousands of probes stops all the others. On the older bases, each
# would also wait several ticks for RCU.
# machines: arm
# fails-on-stock: arm-thumb2
# qemu: --smp 1 --append kunit.enable=1 --append rcupdate.rcu_expedited=1
# timeout: 1200
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

modules=/lib/modules/$(uname -r)/kernel

has_config KUNIT || insmod "$modules/lib/kunit/kunit.ko"
# Linux 6.12 has no lib/tests.
insmod "$(find "$modules/lib" -name test_kprobes.ko)"
dmesg -c > /tmp/log
check 'KPROBES_SANITY_TEST passes' grep -q '# kprobes_test: pass:[1-9][0-9]* fail:0 skip:0' /tmp/log
grep 'not ok\|Expected\|# kprobes_test' /tmp/log
rmmod test_kprobes

insmod "$modules/arch/arm/probes/kprobes/test-kprobes.ko"
dmesg > /tmp/log
check 'ARM_KPROBES_TEST passes' grep -q 'Finished kprobe tests OK' /tmp/log
grep 'FAIL\|Total' /tmp/log | sed '1,20s/^/  /p; d'
finish
