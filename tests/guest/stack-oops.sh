# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A WARN and an oops name the same callers with hooks as without.
# machines: arm
# warns: yes
# shellcheck source=tests/stack-lib.sh
. /mnt/stack-lib.sh

# The test reads the log itself. On the console, an oops would end it.
put /sys/class/tty/ttyAMA0/console N
put /proc/sys/kernel/panic_on_oops 0

# provoke CASE HOOK
provoke() {
	dmesg >> /tmp/log
	dmesg -c > /dev/null
	run_case stacks "$1"
	# KASAN has a report of its own before the first oops.
	dmesg | sed -n '/WARNING:\|Internal error/,$p' | callers | grep -o 't_inner.*' > "/tmp/$1.$2"
}
walk() { provoke warn "$1"; provoke oops "$1"; }

dmesg -c > /dev/null
with_each_hook walk
compare warn "$CHAIN"
compare oops "$CHAIN"
provoke oops_early none
contains "a fault on a function's first load has every caller" "t_oops_early $CHAIN" \
	"$(dmesg | sed -n '/Internal error/,$p' | callers | sed 's/[+.][^ ]*//g')"
dmesg >> /tmp/log
same 'the kernel complained of those alone' '4 4 5' \
	"$(grep -c 'WARNING:' /tmp/log) $(grep -c 'WARNING:.*t_warn' /tmp/log) $(grep -c 'Internal error' /tmp/log)"
finish
