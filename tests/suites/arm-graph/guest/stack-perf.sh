# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf record -g has the same callers with hooks as without: for a kprobe, a
# tracepoint, a software event and a timer's samples.
# machines: arm ppc64le
# fails-on-stock: arm
# also-tests: ppc64le-stacks
# timeout: 900
# shellcheck source=tests/suites/arm-graph/stack-lib.sh
. /mnt/stack-lib.sh

run=/sys/module/stacks/parameters/run
record() {
	perf record -q -g -a -N -B --no-bpf-event --synth=no -m 256 -o "/tmp/$1.data" -e kprobes:end \
		-e kmem:kmalloc --filter 'bytes_req == 1237' -e cs/period=1/ -e cpu-clock/period=50000000/ -- \
		sh -c "echo spin > $run; echo run_on > $run; echo stop > $run; echo events > $run; echo chain > /sys/module/calls/parameters/run"
}
with_each_hook record

# chain EVENT FUNCTION: the kernel's part of that event's most common chain through FUNCTION.
chain() {
	awk -v RS= -F'\n' -v event="$1" -v through=" $2[+]" '$1 ~ event && $0 ~ through {
		for (i = 2; i <= NF; i++) if (split($i, word, " ") && word[1] ~ /^[b-f].......(........)?$/) printf "%s ", word[2]
		print ""
	}' /tmp/script | sed 's/^t_spin[^ ]*/t_spin/' | sort | uniq -c | sort -n | sed -n '$s/^ *[0-9]* //p'
}
for hook in none $HOOKS; do
	perf script -i "/tmp/$hook.data" -F event,ip,sym,symoff > /tmp/script
	chain kprobes:end t_nothing > "/tmp/kprobe.$hook"
	chain kmem:kmalloc t_events > "/tmp/tracepoint.$hook"
	chain cs/ t_events > "/tmp/switch.$hook"
	chain cpu-clock t_spin > "/tmp/timer.$hook"
done
compare kprobe "t_nothing $CHAIN"
same "a system call's chain ends in" "$SYSCALL_ENTRY" "$(sed 's/ *$//; s/.* //; s/+.*//' /tmp/kprobe.none)"
compare tracepoint "t_events $CHAIN"
compare switch "msleep t_events $CHAIN"
compare timer "t_spin $CHAIN"
same "a tracepoint's chain names no caller twice" '' "$(tr ' ' '\n' < /tmp/tracepoint.none | uniq -d)"
finish
