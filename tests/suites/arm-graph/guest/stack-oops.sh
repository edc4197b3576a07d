# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A WARN and an oops name the same callers with hooks as without.
# machines: arm ppc64le
# fails-on-stock: arm
# also-tests: ppc64le-stacks
# warns: yes
# shellcheck source=tests/suites/arm-graph/stack-lib.sh
. /mnt/stack-lib.sh

# The test reads the log itself. On the console, an oops would end it.
if has_config ARM; then
	put /sys/class/tty/ttyAMA0/console N
else
	put /sys/module/printk/parameters/console_no_auto_verbose Y
fi
put /proc/sys/kernel/panic_on_oops 0

# With ARM_PAN, a null pointer is a domain fault, whose report does not say "Oops".
OOPS=$(by_machine 'Internal error: ' 'Oops: ')

# provoke CASE HOOK
provoke() {
	dmesg >> /tmp/log
	dmesg -c > /dev/null
	run_case stacks "$1"
	# KASAN has a report of its own before the first oops.
	dmesg | sed -n "/WARNING:\|$OOPS/,\$p" | callers | grep -o 't_inner.*' > "/tmp/$1.$2"
}
walk() { provoke warn "$1"; provoke oops "$1"; }

dmesg -c > /dev/null
with_each_hook walk
compare warn "$CHAIN"
compare oops "$CHAIN"
provoke oops_early none
names=$(dmesg | sed -n "/$OOPS/,\$p" | callers | sed 's/[+.][^ ]*//g')
# On ppc64le a stale address comes between LR and the rest, since the prologue has not saved LR.
has_config ARM || names=$(echo "$names" | sed 's/^t_oops_early [^ ]* t_inner/t_oops_early t_inner/')
contains "a fault early in a function has every caller" "t_oops_early $CHAIN" "$names"
dmesg >> /tmp/log
same 'the kernel complained of those alone' '4 4 5' \
	"$(grep -c 'WARNING:' /tmp/log) $(grep -c 'WARNING:.*t_warn' /tmp/log) $(grep -c "$OOPS" /tmp/log)"
finish
