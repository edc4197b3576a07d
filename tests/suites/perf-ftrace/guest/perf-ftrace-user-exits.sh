# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# With --user, each way of leaving a function gives a right trace, and does the program no harm.
# machines: arm ppc64le
# topics: arm-graph arm-thumb-uprobes graph-controls
# fragments: !debug
# matrix-on: arm arm-thumb2 ppc64le
# timeout: 900
# shellcheck source=tests/suites/perf-ftrace/user-lib.sh
. /mnt/user-lib.sh

# trace CASE [COUNT]
trace() { run trace -T sys_getppid --user "$program:u_*,main" -- "./$program" "$@"; }
HANDLE='u_handle{ u_parse; u_ask{ sys_getppid; } }'
LEFT='u_catch{ u_jumped_over{ u_jump{ ! ! }'

for program in requests fixed; do
	same "$program: longjmp" "0 main{ $LEFT $LEFT }" "$(trace longjmp 2) $(shape)"
	contains 'returns to the right places' 'result 10' "$(cat out)"
	contains 'and is noted' '4 calls of user functions were left without a return' "$(cat err)"
	same 'exit' '0 main{ u_quit{ ! } }' "$(trace quit 0) $(shape)"
	same 'SIGKILL' '0 main{ u_quit{ ! } }' "$(trace quit 1) $(shape)"
	same 'exec' "0 main{ u_quit{ ! } } main{ $HANDLE }" "$(trace quit 2) $(shape)"

	same 'fork' 0 "$(run profile --user "$program:u_*,main" -- "./$program" fork)"
	same 'the child returns from a call of its parent, and makes its own' 'result 5 1 1 1' \
		"$(grep result out) $(count main) $(count u_fork) $(count u_handle)"

	same 'as deep as the kernel follows' '0 63' "$(run profile --user "$program:u_*,main" -- "./$program" recurse 63) $(count u_recurse)"
	same 'and deeper' 2 "$(run record --user "$program:u_*,main" -- "./$program" recurse 100 > /dev/null; run report)"
	contains 'the calls that are missing are counted' '37 calls of user functions are missing' "$(cat err)"
	same 'the rest are there' '1 63 1' "$(count main) $(count u_recurse) $(count u_handle)"
	same 'its text is incomplete too' 2 "$(perf ftrace report --graph > text 2> /dev/null; run report -i text)"
done

for how in 0 1 2; do
	run profile --user 'requests:u_quit' -- ./requests quit $how > /dev/null
	same "a call that ends with its process is counted, among all the kernel's ($how)" 1 "$(count u_quit)"
done

for program in pthread_exit pthread_cancel swapcontext; do
	same "$program" '0 joined' "$(run trace -T sys_getppid --user $program:u_leave -- ./$program) $(grep joined out)"
	[ "$program $(by_machine arm ppc64le)" = 'pthread_exit arm' ] && wanted='u_leave{ ! }' || wanted='!'
	same 'has its return probed only if that is safe' "$wanted" "$(shape)"
done

./pthread_cancel wait &
run trace -T sys_getppid --user libc:pause -- true > /dev/null
contains 'a process that is not traced is looked after too' 'pthread_cancel is running too' "$(cat err)"
kill $!
wait

LD_PRELOAD=./libask.so.1 ./swapcontext wait &
until grep -q libask /proc/$!/maps; do sleep 0.2; done
run trace -T sys_getppid --user libask:lib_ask --user libc:getppid,tsearch -- ./requests shapes > /dev/null
contains 'whatever its hazard is' 'swapcontext is running too and may switch stacks' "$(cat err)"
same 'but in the C library, only where that calls back' '! getppid{ sys_getppid; } tsearch' \
	"$(shape | grep -o '!.*') $(grep -A1 'an exception may pass' err | grep -o tsearch)"
kill $!
wait

run trace -T sys_getppid --user requests:u_parse --user swapcontext:u_leave -- ./requests plain 1 > /dev/null
contains "one file's hazard counts for the others" 'u_parse [requests]: called' "$(cat out)"
same 'a file whose functions are not called is named' 'in swapcontext.' "$(sed -n 's/.*called none of the user functions //p' err)"
run trace -T sys_getppid --user sigaltstack:u_leave -- ./sigaltstack > /dev/null
same 'a stack for signals is a hazard on ppc64le' "$(by_machine 'u_leave;' '!')" "$(shape)"
run trace -T sys_getppid --user dlsym:u_leave -- ./dlsym > /dev/null
contains 'dlsym() is warned of' 'dlsym uses dlopen() or dlsym()' "$(cat err)"

install_extras
same '--force-returns, with no exception' '0 _Z5outeri{ _Z5inneri; }' \
	"$(run trace -T sys_getppid --force-returns --user 'throws:*inner*,*outer*' -- ./throws) $(shape)"
run profile --user libc:printf -- ./throws now > /dev/null
contains "a C++ program's libraries have only entries, which are counted" '1   printf [libc.so.6]' "$(cat err)"

status=$(run record -m 16K --user 'requests:u_*' -- taskset 1 ./requests plain 3000)
same 'lost events' '2 2' "$status $(run report --folded)"
same 'put no call under a wrong one' '' "$(grep -o '.*u_[a-z]* .requests.' out | sed 's/ .requests.//g' | sort -u |
	grep -vx 'u_handle\|\(u_handle;\)\?u_\(ask\|parse\)')"
same 'nothing is left behind' '' "$(leftovers)"
finish
