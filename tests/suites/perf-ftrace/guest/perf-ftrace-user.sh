# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf ftrace --user shows a program's functions as calls, with the kernel's under them and none of the probes' own.
# machines: arm ppc64le
# topics: arm-graph arm-thumb-uprobes graph-controls
# fragments: !debug
# matrix-on: arm-thumb2
# shellcheck source=tests/suites/perf-ftrace/user-lib.sh
. /mnt/user-lib.sh

SHAPES='main{ u_loop; u_recurse{ u_recurse{ u_recurse; } } u_tail_a{ u_tail_b{ u_ask{ sys_getppid; } } } u_aliased;'
SHAPES="$SHAPES u_split{ u_parse; u_parse; } u_raise{ u_signal{ u_parse; } } lib_ask{ lib_inner{ sys_getppid; } } }"

same 'trace' 0 "$(run trace -T sys_getppid --user 'requests:*u_*,main,_start,refused' --user 'libask:lib_*' -- ./requests shapes)"
same 'recursion, a loop, tail calls, aliases, a cold part, a signal and a library' "$SHAPES" "$(shape)"
same 'the program computes what it does untraced' "$(./requests shapes)" "$(grep result out)"
contains 'what is not called is left out' '_start' "$(grep -A1 'not entered by an ordinary call' err)"
contains 'and so is what the kernel refuses' ' refused' "$(grep -A1 'first instruction cannot be probed' err)"

same 'record, with every kernel function' 0 "$(run record --user 'fixed:u_*,main' --user libc:getppid -- ./fixed threads 20)"
run report > /dev/null
same "each thread's calls are counted, in the program and in the C library" '3 60 60 60' \
	"$(count u_thread) $(count u_handle) $(count getppid) $(count sys_getppid)"
same "the probes' own calls are not" '' "$(grep 'uprobe_p\|uprobe_notify\|xol_\|step_exception' out)"
run report --folded > /dev/null
same "the kernel's calls are under the functions that made them" \
	'u_thread [fixed];u_handle [fixed];u_ask [fixed];getppid [libc.so.6];sys_getppid' "$(grep -o '.*;sys_getppid' out | sort -u)"

install_extras
same 'a C++ program' 0 "$(run trace -T sys_getppid --user 'throws:*inner*,*outer*' -- ./throws now)"
same 'catches its exception' 'caught 2' "$(grep caught out)"
contains 'as only entries are probed' '_Z5outeri [throws]: called' "$(cat out)"
contains 'which is explained' 'give --force-returns' "$(cat err)"

same 'a pattern that matches nothing' 255 "$(run trace --user './requests:u_*,missing' -- touch ran)"
contains 'is named' "matches 'missing'" "$(cat err)"
check 'before the command starts' [ ! -e ran ]
same 'nothing is left behind' '' "$(leftovers)"
finish
