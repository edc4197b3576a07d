# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the kernel's variables
# Arguments and results of the kernel's own functions, with a prototype and without.
# machines: arm
# fragments: btf
# shellcheck source=tests/lib/entry-lib.sh
. /mnt/entry-lib.sh

# The system call has vfs_llseek() inline, and goes straight to shmem_file_llseek().
seek() { /mnt/bin/seek "$@"; }
call() { run_case arguments call; }

# shown DEFINITION COMMAND...: the fields of the probe's last hit.
shown() {
	echo "$1" >> dynamic_events || { tail -n 3 error_log; return; }
	shift
	hits "$@" > /dev/null
	sed -n 's/^[^#][^(]*([^)]*) *//p' /tmp/trace | tail -n 1
}

# refused WHY DEFINITION
refused() {
	: > error_log
	echo "$2" >> dynamic_events 2> /dev/null
	contains "'$2' is refused" "$1" "$(cat error_log)"
	: > dynamic_events
}

# graph COMMAND: with arguments and results.
graph() {
	put current_tracer function_graph
	put options/function-fork 1
	! tracer_has_args || put options/funcgraph-args 1
	put options/funcgraph-retval 1
	traced "$1"
	sed -n 's/^[^#][^|]*| *//p' trace | with_ret
	put current_tracer nop
	put set_ftrace_pid ''
}

# args TEXT: what the graph has of those arguments.
args() { ! tracer_has_args || echo "$1"; }

put set_ftrace_filter shmem_file_llseek
graph '/mnt/bin/seek 0x123456789 0x1ffffffea -1' > /tmp/graph
contains 'a 64-bit argument and the one after it' "$(args 'offset=4886718345, whence=0')); /* ret=0x123456789 */" "$(cat /tmp/graph)"
contains 'a result whose low word looks like an error' "$(args 'offset=8589934570, whence=0')); /* ret=0x1ffffffea */" "$(cat /tmp/graph)"
contains 'and an error' "$(args 'offset=-1, whence=0')); /* ret=-22 */" "$(cat /tmp/graph)"
if tracer_has_args; then
	put set_ftrace_filter sys_llseek
	contains "a system call's" 'offset_high=0x1, offset_low=0x2,' "$(graph '/mnt/bin/seek 0x100000002')"
	put set_ftrace_filter 'sys_connect sys_pread64 sys_mremap'
	graph /mnt/bin/syscalls > /tmp/graph
	for line in 'sys_connect(fd=-3, uservaddr=0xa0000000, addrlen=16)' 'sys_mremap(addr=0xa0000000,' \
		'sys_pread64(fd=0x4d, buf=0xa0000000, count=0x5, pos=4886718345)'; do
		contains "by the types that it declares: $line" "$line" "$(cat /tmp/graph)"
	done
fi
for kind in p f; do
	same "and in '$kind'" 'fd=-3 uservaddr=0xa0000000 addrlen=16' "$(shown "$kind"' sys_connect $arg*' /mnt/bin/syscalls)"
done

text=$((0x$(address_of shmem_file_llseek) - 0x$(address_of _stext)))
for place in 'p shmem_file_llseek' 'r shmem_file_llseek' 'f shmem_file_llseek' 'f shmem_file_llseek%return' "p _stext+$text" "r _stext+$text"; do
	same "$place" 'offset=4886718345 whence=0 wide=0x123456789 low=0x23456789 high=1 after=0x0' \
		"$(shown "$place"' offset $arg3 wide=$arg2 low=offset:x32 high=offset:b32@32/64 after=$arg3' seek 0x123456789)"
done
same "a kretprobe's result" 'arg1=0x1ffffffea s=8589934570 low=-22' \
	"$(shown 'r shmem_file_llseek $retval s=$retval:s64 low=$retval:s32' seek 0x1ffffffea)"
same "an fprobe's" arg1=8589934570 "$(shown 'f shmem_file_llseek%return $retval' seek 0x1ffffffea)"
refused 'not found' 'p shmem_file_llseek x=$arg4'

perf probe -q 'seek=shmem_file_llseek%return $retval'
hits seek 0x1ffffffea > /dev/null
contains "perf probe's result" arg1=0x1ffffffea "$(cat /tmp/trace)"

# What unpatched Linux accepts means what it did.
same 'an int is in hexadecimal' 'arg1=0xfffffffe wide=4294967294' \
	"$(shown 'r sys_rmdir $retval wide=$retval:u64' sh -c 'rmdir /none 2> /dev/null; true')"
same 'a register is a register' 'arg1=0x23456789 arg2=0x1' "$(shown 'p shmem_file_llseek %r2 %r3' seek 0x123456789)"
contains "a void function's \$retval is r0" arg1=0x "$(shown 'r kfree $retval' seek 1)"
echo 'r:both vfs_read $retval' > dynamic_events
same 'one event can be on results of two widths' arg1=0x23456789 "$(shown 'r:both shmem_file_llseek $retval' seek 0x123456789)"
refused void 'f kfree%return $retval'

load arguments
put set_ftrace_filter '*:mod:arguments vfs_llseek'
graph 'echo call > /sys/module/arguments/parameters/run' > /tmp/graph
for line in "a_gap [arguments]($(args 'before=1, wide=8589934595, after=4')); /* ret=0x200000008 */" \
	"$(args 'offset=4886718345, whence=0')); /* ret=0x123456789 */" "a_variadic [arguments]($(args 'first=8, ...'))" \
	'shmem_file_llseek [arguments](); /* ret=0x12 */'; do
	contains "$line" "$line" "$(cat /tmp/graph)"
done
check 'a function that lost a parameter shows none' grep -q 'a_clone\.[a-z.0-9]* \[arguments\]()' /tmp/graph
same "vfs_llseek()'s" 'offset=4886718345 whence=0 arg3=4886718345' "$(shown 'f vfs_llseek%return offset whence $retval' call)"
same 'by module and name' 'before=1 wide=8589934595 after=4' "$(shown 'p arguments:a_gap $arg*' call)"
same "the kernel's prototype is not taken for a module's" 'arg1=0x5 arg2=0x6' "$(shown 'p arguments:shmem_file_llseek $arg1 $arg2' call)"
refused 'No BTF entry' 'f shmem_file_llseek offset'
refused 'does not say where' 'p a_variadic x=$arg2'
same "a tracepoint's" 'before=1 wide=8589934595 after=0x4' "$(shown 't a_event before $arg2 after=$arg3' call)"
check "the module's per-CPU variable is in its BTF" grep -qa a_count /sys/kernel/btf/arguments
rmmod arguments

load arguments-no-btf
same 'with no prototype, $argN is a word' 'arg1=0x1 arg2=0x3 arg3=0x2 arg4=0x4' "$(shown 'p a_gap $arg1 $arg3 $arg4 $arg5' call)"
same 'and $retval is r0' 'arg1=0x8' "$(shown 'f a_gap%return $retval:x64' call)"
refused 'No BTF entry' 'p a_gap wide'
put set_ftrace_filter a_gap
contains "so is the graph's result, though the last module was there" '(); /* ret=0x8 */' \
	"$(graph 'echo call > /sys/module/arguments/parameters/run')"
rmmod arguments

cd /tmp || exit
perf ftrace trace --errors=EINVAL -G sys_llseek -- /mnt/bin/seek -1 > errors 2>&1
same 'perf ftrace is sure of a 64-bit error' 'generic_file_llseek_size() = -EINVAL' "$(tail -n 1 errors | sed 's/(file="[^"]*")/()/' | xargs)"

# shellcheck disable=SC2046 # an option and its value, or nothing
trace-cmd record -p function_graph $(args '-O funcgraph-args') -O funcgraph-retval -l shmem_file_llseek \
	/mnt/bin/seek 0x123456789 > /dev/null 2>&1
contains 'trace-cmd reads the records' 'shmem_file_llseek()' "$(trace-cmd report 2>&1)"
contains 'and both words of the result' '23456789 retval2=0x1' "$(trace-cmd report -R 2>&1)"
finish
