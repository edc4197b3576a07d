# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# qemu/run passes on a command's output and status, and owns up to all else.
# needs: arm
# root: no
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=qemu/status.sh
. qemu/status.sh

# run ARG...: leaves $status, $out and $err.
run() {
	out=$(qemu/run "$@" 2> "$scratch/err")
	status=$? err=$(cat "$scratch/err")
}

share="$scratch/a share, with a comma"
mkdir "$share"
echo in > "$share/in"
# shellcheck disable=SC2016 # for the guest's shell
run --smp 3 --share "$share" --append 'my.option=1' arm -- sh -c 'cat /mnt/in; nproc; echo out > /mnt/out
	grep -o my.option=1 /proc/cmdline; printf "[%s]" "$@"; echo oops > /dev/stderr
	sleep 1000 & exit 7' sh "it's" '' '$HOME *' $'a\nb'
same "the command's output, with its arguments intact" $'in\n3\nmy.option=1\n[it\'s][][$HOME *][a\nb]' "$out"
same 'its errors' oops "$err"
same 'its status' 7 $status
same 'what it wrote to the share' out "$(cat "$share/out")"

run --icount arm -- sh -c 'nproc; echo "WARNING: Kernel panic is only text here"'
same '--icount has one CPU, and output is not the console' '0 1' "$status ${out%%$'\n'*}"
run arm -- no-such-command
same 'a command that is not there' 127 $status

# The build root does not see this directory.
elsewhere=$(mktemp -d)
console="$elsewhere/a console, saved"
echo stale > "$console"
run --console "$console" --share "$share" arm -- sh -c 'cat /mnt/in; echo "<6>the last words" > /dev/kmsg'
same '--console leaves the status and the output alone' '0 in' "$status $out"
contains 'its file starts with the boot' 'Booting Linux' "$(head -n 1 "$console")"
contains 'and has what came last' 'the last words' "$(cat "$console")"
run --console "$console" arm -- sh -c 'echo c > /proc/sysrq-trigger'
same '--console after a crash has both ends' "$RUN_CRASHED 2" "$status $(grep -c 'Booting Linux\|Kernel panic' "$console")"
run --console "$console" --timeout 30 arm -- sh -c 'echo "<6>going to sleep" > /dev/kmsg; sleep 1000'
same 'and after a time-out' "$RUN_TIMED_OUT 2" "$status $(grep -c 'Booting Linux\|going to sleep' "$console")"
refused 'a console in no directory' 'cannot write' qemu/run --console "$elsewhere/none/file" arm
refused 'a console that is a directory' 'not a regular file' qemu/run --console "$elsewhere" arm
rm -r "$elsewhere"

run arm -- sh -c 'echo c > /proc/sysrq-trigger'
same 'a crash' "$RUN_CRASHED" $status
contains 'shows the console' 'Kernel panic' "$err"
run arm -- sh -c 'echo "<4>WARNING: from the test" > /dev/kmsg'
same 'a warning' "$RUN_WARNED" $status
run arm -- poweroff -f
same 'a guest that reports nothing' "$RUN_SILENT" $status
run --timeout 3 arm -- sleep 1000
same 'a time-out' "$RUN_TIMED_OUT" $status

# shellcheck disable=SC2016 # for the guest's shell
out=$({ until grep -qs 'Leave with' "$scratch/console"; do sleep 0.2; done; echo 'echo $((6 * 7)); exit 5'; } |
	qemu/run --timeout 60 arm | tee "$scratch/console")
same 'an interactive shell ends with its status' 5 $?
contains 'and runs what is typed' 42 "$out"

qemu_is_running() { grep -qsa "console=.*mark=$$[.]" /proc/[0-9]*/cmdline; }
for signal in TERM KILL; do
	qemu/run --append "mark=$$." arm -- sh -c 'echo up; sleep 1000' > "$scratch/$signal" &
	while kill -0 $! && [ ! -s "$scratch/$signal" ]; do sleep 0.2; done
	check 'QEMU runs' qemu_is_running
	kill -$signal $!
	wait $! 2> /dev/null
	for _ in {1..300}; do qemu_is_running || break; sleep 0.1; done
	check "and is gone after SIG$signal" not qemu_is_running
done

refused 'an unknown target' "unknown target 'mips'" qemu/run mips
refused 'an unknown topic' "unknown topic 'x'" qemu/run --topics x arm
refused 'topics of unpatched Linux' 'not both' qemu/run --stock --topics arm-graph arm
refused 'an unknown option' "'--fast'" qemu/run --fast arm
refused 'too many CPUs' '--smp takes' qemu/run --smp 99 arm
refused '--icount on two' 'one CPU' qemu/run --icount --smp 2 arm
refused 'a bad time' '--timeout takes' qemu/run --timeout soon arm
refused 'a share that is not there' 'not a directory' qemu/run --share "$scratch/none" arm
refused 'an unknown board' "unknown board 'c64'; the boards are: raspi1ap" qemu/run --board c64
refused 'an unknown CPU' "--cpu takes power8, power9 or power10, not 'g5'" qemu/run --cpu g5 ppc64le
refused 'a POWER CPU for ARM' '--cpu is for the ppc64le targets' qemu/run --cpu power8 arm
refused 'a CPU too old for the kernel' 'runs only on power10' qemu/run --cpu power8 ppc64le-pcrel
refused 'a board with another target' 'arm does not run on a board' qemu/run --board raspi2b arm
refused "more CPUs than a board's" 'raspi2b takes only --smp 4' qemu/run --board raspi2b --smp 8
refused "a command with no '--'" "after '--'" qemu/run arm ls
finish
