# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# What guest tests share. They run in the tracing directory, with tracing off.

# shellcheck source=tests/lib/assert.sh
. /mnt/assert.sh
cd /sys/kernel/tracing || exit 2
echo 0 > tracing_on

has_config() { grep -qx "CONFIG_$1=y" /mnt/config; }

# on_base NAME: the kernel is of that stable branch.
on_base() { uname -r | grep -q "^$1\\."; }

# by_machine ARM PPC64LE: the one that is for this machine.
by_machine() { if has_config ARM; then echo "$1"; else echo "$2"; fi; }

# put FILE TEXT: write to a control file. A refusal fails the test.
put() { echo "$2" > "$1" || fail "write '$2' to $1"; }

# traced SCRIPT: record a shell script, and no other task, in an empty buffer.
traced() {
	: > trace
	sh -c "echo \$\$ > set_ftrace_pid; echo 1 > tracing_on; $1
		status=\$?; echo 0 > tracing_on; exit \$status"
}

load() { insmod "/mnt/modules/$1.ko" || { fail "load $1.ko"; finish; }; }

# Debian's bash, and the libraries of that and of a C++ program.
install_extras() { cp -r /mnt/extras/* / || { fail 'install bash and libstdc++'; finish; }; }

# run_case MODULE CASE: one of a test module's cases. They explain in the kernel's log.
run_case() { echo "$2" > "/sys/module/$1/parameters/run" || { dmesg | grep -v 'interrupted at' | tail -n 20; false; }; }

# A graph as one line, such as "a{ b; c{ d; } }".
graph_shape() {
	sed -n 's/^[^#][^|]*| *//p' "${1:-trace}" |
		sed 's/ *\/\*.*//; s/ \[[a-z_]*\]//; s/(.*) {/{/; s/(.*);/;/; /^$/d' | tr '\n' ' ' | sed 's/ $//'
}

# A graph from standard input, with each result as "ret=N". Linux 6.12 writes "= N".
with_ret() { if on_base 6.12; then sed 's/ = \([^ ]*\) \*\/$/ ret=\1 *\//'; else cat; fi; }

# Linux 6.12 has no func-args and no funcgraph-args.
tracer_has_args() { ! on_base 6.12; }

# Events that the buffers had no room for.
lost_events() { cat per_cpu/cpu*/stats | awk '/^(overrun|commit overrun|dropped events):/ { n += $NF } END { print n }'; }

# probe_hits EVENT: how often a kprobe event was hit, and how often missed.
probe_hits() { awk -v event="$1" '$1 == event { print $2, $3 }' kprobe_profile; }

# ftracetest CASE-OR-GROUP...: the kernel's own, as lines of "RESULT description".
# The end of each failed case's log goes to standard error.
ftracetest() {
	[ -d /tmp/ftrace ] || cp -r /mnt/ftrace /tmp
	# Some cases look for one PID in text that has others, so avoid short ones.
	while [ "$(sh -c 'echo $$')" -lt 1000 ]; do :; done
	(cd /tmp/ftrace && PATH=/usr/gnu:$PATH dash ./ftracetest --logdir /tmp/logs "$@" < /dev/null) |
		sed -n 's/^\[[0-9]*\] *\(.*\)\t\[\([A-Z]*\)\]$/\2 \1/p'
	find /tmp/logs -name '*-log.*' -exec tail -v -n 20 {} + | sed 's/^/  /' >&2
	rm -r /tmp/logs
}

# all_interrupted TRAMPOLINE...: a module that uses loop.h has logged each of their instructions.
all_interrupted() {
	local name wanted places
	# On ppc64le, the part from a trampoline's call onwards has a name of its own.
	places=$(dmesg | grep -o 'interrupted at .*' | sort -u |
		sed -E 's/ (ftrace_(regs_)?call)\+/ \1er+call+/; s/ ftrace_return_call\+/ return_to_handler+call+/
			s/ rethook_return_call\+/ arch_rethook_trampoline+call+/')
	for name; do
		[ "$name" != arch_rethook_trampoline ] || has_config RETHOOK || name=__kretprobe_trampoline
		wanted=$(sed -n "s/^$name //p" /mnt/trampolines)
		# Only A32 with patchable entries has this one.
		[ "$name $wanted" != 'ftrace_regs_caller 0' ] || continue
		at_least "instructions in $name" 1 "$wanted"
		same "every instruction of $name was interrupted" "$wanted" "$(echo "$places" | grep -c " $name+")"
	done
}
