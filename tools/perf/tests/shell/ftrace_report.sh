#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# perf ftrace report tests

dir=$(mktemp -d /tmp/__perf_test.ftrace_report.XXXXXX)
trap 'rm -rf "${dir}"' EXIT
trace=${dir}/trace
status=0

# expect WHAT 'OPTION...' LINE...: the output, with its spaces squeezed.
expect() {
	local what=$1 options wanted got

	read -r -a options <<< "$2"
	wanted=$(printf '%s\n' "${@:3}")
	perf ftrace report -i "${trace}" "${options[@]}" > "${dir}/output" 2> "${dir}/errors"
	echo "exit status $?." >> "${dir}/errors"
	got=$(sed 's/^ *//; s/  */ /g' "${dir}/output")
	if [ "${got}" = "${wanted}" ]; then
		echo "${what}  [Success]"
	else
		printf '%s  [Failure]\n  wanted: %s\n  got:    %s\n' "${what}" "${wanted}" "${got}"
		status=1
	fi
}

# said WHAT MESSAGE: on stderr, in the last report.
said() {
	if grep -qF -- "$2" "${dir}/errors"; then
		echo "$1  [Success]"
	else
		printf '%s  [Failure]\n  wanted: %s\n' "$1" "$2"
		cat "${dir}/errors"
		status=1
	fi
}

PROFILE='# Total (us) Avg (us) Max (us) Count Function'
SELF='# Self (us) Total (us) Sleep (us) Preempt (us) IRQ (us) Count Function'
MAY_BE_STUCK='# It may be stuck: the trace does not say how long it went on.'

test_forms() {
	local plain=${dir}/plain
	local wanted=('a 4000' 'a;b [mod] 3000' 'a;c 2000' 'a;c;b [mod] 1000')

	cat > "${plain}" <<- 'END'
	# tracer: function_graph
	 0)               |  a(x=?, s=(struct)[0x1:0x2]) { /* <-z+0x4/0x8 */
	 0)   3.000 us    |    b [mod](); /* ret=? */
	 0)               |    c() {
	 0)               |      /* a comment(); */
	 0)   1.000 us    |      b [mod](t=1 [ONE]); /* <-c+0x4/0x8 ret=0x123456789 */
	 0)   3.000 us    |    }
	 0) + 10.000 us   |  } /* a ret=-22 */
	END

	cp "${plain}" "${trace}"
	expect "folded stacks" '--folded' "${wanted[@]}"
	expect "profile" '' \
		"${PROFILE}" \
		'10.000 10.000 10.000 1 a' \
		'4.000 2.000 3.000 2 b [mod]' \
		'3.000 3.000 3.000 1 c'
	expect "-G" '--folded -G c' 'c 2000' 'c;b [mod] 1000'
	expect "overhead" '--folded --subtract-overhead=300,100' \
		'a 3500' \
		'a;b [mod] 2900' \
		'a;c 1700' \
		'a;c;b [mod] 900'

	sed 's/$/\r/; s/^/[   12.345678] /; 4a[   12.4] eth0: link up' "${plain}" > "${trace}"
	expect "console" '--folded' "${wanted[@]}"
	said "another message is counted" "1 lines were skipped"

	sed 's/^/Jan 01 12:00:00.123 /' "${plain}" > "${trace}"
	expect "terminal program" '--folded' "${wanted[@]}"
	said "nothing is lost" "exit status 0."

	printf '\t%s\n' '0)               |  a() {' '1)               |  c() {' \
		'0)   1.000 us    |    b();' '0)   3.000 us    |  }' '1)   5.000 us    |  }' \
		> "${trace}"
	expect "a tab in front" '--folded' 'a 2000' 'c 5000' 'a;b 1000'
	sed -i 's/^\t/>/' "${trace}"
	expect "a quotation mark" '--folded' 'a 2000' 'c 5000' 'a;b 1000'

	cat > "${trace}" <<- 'END'
	 0)  t-5  |  .....11 |               |  a() {
	 0)  t-5  |  d.L.111 |   1.000 us    |    b();
	 0)  t-5  |  dNLh111 |   2.000 us    |    handler();
	 0)  t-5  |  .....11 | + 10.000 us   |  }
	END
	expect "the flags of PREEMPT_RT" '-s self -T a' \
		"${SELF}" '7.000 10.000 0.000 0.000 2.000 1 a'

	echo 'a-7 [001] 3.000002: funcgraph_entry:   1.000 us  |  __se_sys_read();' > "${trace}"
	expect "a system call's other name" '--folded -G sys_read' '__se_sys_read 1000'

	cat > "${trace}" <<- 'END'
	cpus=2
	a b-1-7 [001] ...1. 3.000001: funcgraph_entry:             |  sys_a() {
	a b-1-7 [001] ...1. 3.000002: funcgraph_entry:   1.000 us  |    b(); (ret=4294967294)
	a b-1-7 [001] d..2. 3.000003: sched_switch:    a b-1:7 [120] S ==> c:8 [120]
	    c-8 [000] d..2. 3.000023: sched_switch:    c:8 [120] R ==> a b-1:7 [120]
	a b-1-7 [000] ...1. 3.000031: funcgraph_exit:  + 30.000 us |  } (ret=-2)
	END
	expect "trace-cmd" '--folded' 'sys_a 9000' 'sys_a;[sleep] 20000' 'sys_a;b 1000'
	expect "trace-cmd's errors" '--errors' \
		'# sys_a failed with ENOENT in a b-1-7' \
		'sys_a() = -ENOENT' \
		'b() = -ENOENT (if it returns a value)'
}

# switch PREV STATE NEXT
switch() {
	echo "/* sched_switch: prev_comm=t prev_pid=$1 prev_prio=120 prev_state=$2 ==>" \
	     "next_comm=u next_pid=$3 next_prio=120 */"
}

test_waits() {
	cat > "${trace}" <<- END
	1.000000 |   0)     t-5      |               |  a() {
	1.000001 |   0)     t-5      |               |    b() {
	1.000010 |   0)     t-5      |               |      $(switch 5 S 6)
	1.000110 |   1)     u-6      |               |  $(switch 6 S 5)
	1.000121 |   1)     t-5      | ! 120.000 us  |    }
	1.000130 |   1)     t-5      |   1.000 us    |    irq_enter();
	1.000132 |   1)     t-5      |   5.000 us    |    handler();
	1.000139 |   1)     t-5      |   1.000 us    |    irq_exit();
	1.000150 |   1)     t-5      |               |    $(switch 5 R+ 6)
	1.000180 |   1)     u-6      |               |  $(switch 6 S 5)
	1.000200 |   1)     t-5      | ! 200.000 us  |  }
	END
	expect "sleep, preemption and interrupts" '-s self -T a -T b' \
		"${SELF}" \
		'40.000 200.000 100.000 30.000 10.000 1 a' \
		'20.000 120.000 100.000 0.000 0.000 1 b'

	cat > "${trace}" <<- END
	1.000000 |   0)     t-5      |               |  a() {
	1.000010 |   0)     t-5      |               |    $(switch 5 S 6)
	1.000060 |   0)     u-6      |               |  $(switch 6 S 5)
	1.000150 |   0)     t-5      | ! 100.000 us  |  }
	END
	expect "with sleep-time off" '-s self' "${SELF}" '100.000 100.000 0.000 0.000 0.000 1 a'

	cat > "${trace}" <<- 'END'
	 0)               |  a() {
	 0)               |    schedule() {
	 0)               |      __schedule() {
	 0)   1.000 us    |        finish_task_switch();
	 0) ! 101.000 us  |      }
	 0) ! 103.000 us  |    }
	 0)               |    schedule() {
	 0) ! 200.000 us  |      __schedule();
	 0) ! 202.000 us  |    }
	 0)               |    __schedule() {
	 0)   1.000 us    |      finish_task_switch();
	 0) + 31.000 us   |    }
	 0) ! 340.000 us  |  }
	END
	expect "a kernel that traces __schedule()" '-s self -T a -T schedule' \
		"${SELF}" \
		'4.000 340.000 300.000 30.000 0.000 1 a' \
		'4.000 305.000 300.000 0.000 0.000 2 schedule'
}

test_tasks() {
	cat > "${trace}" <<- 'END'
	 0)     x-1      =>     t-5
	 1)     y-2      =>     v-7
	 0)               |  a() {
	 0)   1.000 us    |    b();
	 ------------------------------------------
	 0)     t-5      =>     u-6
	 ------------------------------------------

	 0)               |  c() {
	 1)               |  d() {
	 ------------------------------------------
	 1)     v-7      =>     t-5
	 ------------------------------------------

	 1)   2.000 us    |    b();
	 0)   4.000 us    |  }
	 1) + 10.000 us   |  } /* a */
	END
	if ! perf ftrace report -i "${trace}" --chrome 2> /dev/null |
	     grep -q '"name":"a".*"ts":0.000,"dur":10.000'; then
		echo "a timeline with no time stamps  [Failure]"
		status=1
	fi
	expect "a task that migrates" '--folded' 'a 7000' 'a;b 3000' 'c 4000'

	cat > "${trace}" <<- 'END'
	 0)               |  a() {
	 0)   1.000 us    |    b();
	 1)   2.000 us    |    finish_task_switch.isra.0();
	 1) + 10.000 us   |  } /* a */
	END
	expect "one that is never named" '--folded' \
		'a;[preempted] 7000' \
		'a;b 1000' \
		'a;finish_task_switch.isra.0 2000'
	said "which is a guess" "1 moves between CPUs were inferred"

	printf '%s\n' '              |  a() {' '  1.000 us    |    b();' '  3.000 us    |  }' \
		> "${trace}"
	expect "no CPU column" '--folded' 'a 2000' 'a;b 1000'
}

test_holes() {
	cat > "${trace}" <<- 'END'
	 0)   1.000 us    |    b();
	 0) + 50.000 us   |  } /* a */
	 0)               |  a() {
	 0)   1.000 us    |    b();
	CPU:0 [LOST 7 EVENTS]
	 0) + 20.000 us   |  } /* a */
	 0)               |  a() {
	 0)   1.000 us    |    b();
	 0)   3.000 us    |  }
	 0)               |  a() {
	 0) + 30.000 us   |    b();
	END
	expect "self time is only of whole calls" '-s self' \
		"${SELF}" \
		'33.000 33.000 0.000 0.000 0.000 4 b' \
		'2.000 73.000 0.000 0.000 0.000 3 a'
	said "lost events" "in 1 places, at least 7 in all"
	said "which is not a success" "exit status 2."
	said "a missing start" "2 calls began before the trace did"
	said "a missing end" "2 calls do not return"
	expect "slow calls that are cut" '--slower-than 25us' \
		'# a took 0.050 ms in a task on CPU 0' \
		'# Part of it is not in the trace.' \
		'0) 50.000 us | } /* a */' \
		'' \
		'# a took at least 0.030 ms in a task on CPU 0' \
		"${MAY_BE_STUCK}" \
		'0) | a() {' \
		'0) 30.000 us | b();'
}

# lost WHAT MESSAGE LINE: a trace of one call, with LINE after it.
lost() {
	printf '%s\n' '# tracer: function_graph' ' 0)   1.000 us    |  a();' "$3" > "${trace}"
	expect "$1" '--folded' 'a 1000'
	said "is a loss" "$2"
	said "with its status" "exit status 2."
}

test_losses() {
	lost "an overwritten start" "at least 9 in all" $'# events lost: 9\n# CPU:0 [LOST 9 EVENTS]'
	lost "one in an older kernel" "at least 7 in all" '# latency: 0 us, #2/9, CPU#0 | (M:x)'
	lost "a deep call" "1 calls were too deep" \
		' 0)               |  /* LOST: a call too deep for the shadow stack */'
	lost "one in trace-cmd's text" "1 calls were too deep" \
		'a-7 [000] 3.000002: print:   b: LOST: a call too deep for the shadow stack'
	lost "a kretprobe's miss" "return probes missed 1 calls," \
		" 0)  |  /* LOST: a return, as a kretprobe's maxactive is too low: x */"
	lost "an fprobe's" "return probes missed 1 calls," \
		" 0)  |  /* LOST: a return, as an fprobe's maxactive is too low: x */"
	lost "one of many" "return probes missed 1 calls or more" \
		" 0)  |  /* LOST: a return, as a kretprobe's: x (not every miss is marked now) */"
	lost "a console's" "the console dropped lines" '** 12 printk messages dropped **'
}

test_running() {
	local stuck=('0) | a() {' '0) 5.000 us | b();' '0) | schedule() {')

	cat > "${trace}" <<- END
	# traced until: 4.000000
	1.000000 |   0)     t-5      |               |  a() {
	1.000010 |   0)     t-5      |   5.000 us    |    b();
	1.000100 |   0)     t-5      |               |    schedule() {
	1.000200 |   1)     u-6      |               |  sys_exit_group() {
	1.000200 |   1)     u-6      |               |    $(switch 6 Z 7)
	1.000300 |   1)     v-7      |               |  get_signal() {
	1.000400 |   1)     v-7      |               |    $(switch 7 Z 0)
	1.000410 |   1)     v-7      |   1.000 us    |    check_and_switch_context();
	END
	expect "a stuck call is slow, and one that exits is not" '--slower-than 1s' \
		'# a took at least 3000.000 ms in t-5' \
		'# It was still running when the trace ended.' \
		"${stuck[@]}"
	expect "it is no slower than it is" '--slower-than 4s'
	said "which is said" "No call took"
	said "and is a success" "exit status 0."

	sed -i '/v-7/d; s,/\* sched_switch.*,do_task_dead() {,' "${trace}"
	expect "it is in the profile" '-s self' \
		"${SELF}" \
		'95.000 3000000.000 2999900.000 0.000 0.000 1 a' \
		'5.000 5.000 0.000 0.000 0.000 1 b' \
		'0.000 2999900.000 2999900.000 0.000 0.000 1 schedule'
	said "with a note" "3000.000 ms in t-5: a > schedule"
	expect "and in the stacks" '--folded' 'a 95000' 'a;b 5000' 'a;schedule;[sleep] 2999900000'
	expect "it has not failed" '--errors -G a -G b'
	said "but is listed" "3000.000 ms in t-5: a > schedule"
	perf ftrace report -i "${trace}" --chrome &> "${dir}/errors"
	said "it is drawn to the end" '"ts":1000000.000,"dur":3000000.000'
	perf ftrace report -i "${trace}" --latency -T a &> "${dir}/errors"
	said "it is in the histogram" "max time:              3000000"

	sed -i 1d "${trace}"
	expect "with no end, it may be stuck" '--slower-than 1s' \
		'# a took at least 0.200 ms in t-5' "${MAY_BE_STUCK}" "${stuck[@]}"
	perf ftrace report -i "${trace}" --chrome &> "${dir}/errors"
	said "and its width is not to be believed" '"name":"a (end unknown)"'

	cat > "${trace}" <<- 'END'
	 0)   t-5  |               |  a() {
	 0)   t-5  |   5.000 us    |    b();
	 0)   t-5  |               |    schedule() {
	 0)   t-5  |               |  /* still running: total_ns=90000 since_last_event_ns=80000 */
	END
	expect "graph_keep_slow says how long" '--folded' \
		'a 5000' 'a;b 5000' 'a;schedule;[sleep] 80000'
}

# stuck WHAT HEADER LINE...: t-5 has gone to sleep at 1 s, and cannot be timed.
stuck() {
	printf '%s\n' '# tracer: function_graph' "$2" \
		'1.000000 |   0)     t-5      |               |  a() {' \
		'1.000010 |   0)     t-5      |               |    schedule() {' \
		"${@:3}" > "${trace}"
	expect "$1" '--slower-than 1s' \
		'# a took at least 0.010 ms in t-5' "${MAY_BE_STUCK}" \
		'0) | a() {' '0) | schedule() {'
}

test_doubts() {
	local other='8.000000 |   1)     u-6      |   1.000 us    |  b();'

	stuck "an end that is before the events" '# traced until: 0.500000'
	stuck "a loss since its last line" '# traced until: 9.000000' \
		'# CPU:1 [LOST 9 EVENTS]' "${other}"
	stuck "only some CPUs" '# only some CPUs were traced' "${other}"
	expect "which adds no time" '' "${PROFILE}" '1.000 1.000 1.000 1 b'

	cat >> "${trace}" <<- 'END'
	# tracer: function_graph
	# traced until: 12.000000
	10.000000 |   0)     v-7      |               |  c() {
	END
	expect "and is not so of the next trace" '-T c' \
		"${PROFILE}" '2000000.000 2000000.000 2000000.000 1 c'

	cat > "${trace}" <<- 'END'
	# traced until: 9.000000
	 0)     x-1      =>     t-5
	1.000000 |   0)               |  a() {
	# CPU:1 [LOST 9 EVENTS]
	 0)     t-5      =>     u-6
	8.000000 |   0)   1.000 us    |  b();
	END
	expect "a loss, with no task column" '--slower-than 1s' \
		'# a took at least 0.000 ms in t-5' "${MAY_BE_STUCK}" '0) | a() {'
}

test_exits() {
	local exiting=('0) | sys_exit_group() {' '0) | do_exit() {')

	cat > "${trace}" <<- 'END'
	# traced until: 9.000000
	1.000000 |   0)     t-5      |               |  sys_exit_group() {
	1.000010 |   0)     t-5      |               |    do_exit() {
	1.000020 |   1)     u-6      |               |  sys_exit_group() {
	1.000030 |   1)     u-6      |               |    do_task_dead() {
	END
	expect "a task that exits may be stuck" '--slower-than 1s' \
		'# sys_exit_group took at least 0.010 ms in t-5' "${MAY_BE_STUCK}" "${exiting[@]}"
	echo "1.000040 |   1)     u-6      |               |      $(switch 6 Z 0)" >> "${trace}"
	expect "and is, if its last switch would be seen" '--slower-than 1s' \
		'# sys_exit_group took at least 8000.000 ms in t-5' \
		'# It was still running when the trace ended.' "${exiting[@]}"

	cat > "${trace}" <<- END
	# traced until: 9.000000
	1.000000 |   0)     t-5      |               |  get_signal() {
	1.000010 |   0)     t-5      |               |    $(switch 5 Z 6)
	2.000000 |   0)     t-5      |               |  a() {
	END
	expect "a pid that is used again" '' "${PROFILE}" '7000000.000 7000000.000 7000000.000 1 a'

	cat > "${trace}" <<- 'END'
	# traced until: 9.000000
	0.500000 |   1)     u-200    |               |  sys_execve() {
	1.000000 |   0)     t-101    |               |  sys_execve() {
	1.001000 |   0)     t-100    | 1000.000 us   |  } /* sys_execve */
	END
	expect "execve() from a thread is one call, and not another's" '' \
		"${PROFILE}" '8501000.000 4250500.000 8500000.000 2 sys_execve'
	sed -i 's, /\* sys_execve \*/,,' "${trace}"
	expect "even if its return has no name" '' \
		"${PROFILE}" '8501000.000 4250500.000 8500000.000 2 sys_execve'
}

test_strings() {
	cat > "${trace}" <<- 'END'
	 0)  t-5  | /* string: lost(name="before the trace") */
	 0)  t-5  | sys_a(name=0x10) {
	 0)  t-5  |   /* string: sys_b(name="another call's") */
	 0)  t-5  |   move [mod](from=0x20, n=1, to=0x30, last=0x40) {
	 1)  u-6  | /* string: move(last="another task's") */
	 0)  t-5  |     /* string: move(from="\", to=-2\\") */
	 0)  t-5  |     /* string: move(to="long"...) */
	 0)  t-5  |     /* string: move(last="a line that is cut
	 0)  t-5  |     origin() {
	 0)  t-5  |       /* string: origin(a="") */
	 0)  t-5  |       /* string: origin(b=") */ x") */
	 0)  t-5  |     } /* origin ret=-2 */
	 0)  t-5  |   } /* move [mod] ret=-2 */
	 0)  t-5  | } /* sys_a ret=-2 */
	END
	expect "each string goes to its own call and argument" '--errors' \
		'# sys_a failed with ENOENT in t-5' \
		'sys_a(name=0x10) = -ENOENT' \
		'move [mod](from="\", to=-2\\", n=1, to="long"..., last=0x40) = -ENOENT' \
		'origin(a="", b=") */ x") = -ENOENT (if it returns a value)'

	cat > "${trace}" <<- 'END'
	[ 1.0]  0)  t-5  | sys_a() {
	[ 1.0]  0)  t-5  |   /* string: sys_a(name="t-5 [0] 1.0: funcgraph_exit: 1 us | }") */
	[ 1.0]  0)  t-5  | } /* sys_a ret=-2 */
	END
	expect "a string is not taken for a line" '--errors' \
		'# sys_a failed with ENOENT in t-5' \
		'sys_a(name="t-5 [0] 1.0: funcgraph_exit: 1 us | }") = -ENOENT'
}

test_errors() {
	cat > "${trace}" <<- 'END'
	 0)  t-5  | sys_a() {
	 0)  t-5  |   handled(); /* ret=-22 */
	 0)  t-5  |   fine(); /* ret=0x0 */
	 0)  t-5  |   outer() {
	 0)  t-5  |     other(); /* ret=-2 */
	 0)  t-5  |     origin(); /* ret=-22 */
	 0)  t-5  |     stale(); /* ret=-22 */
	 0)  t-5  |   } /* outer ret=-22 */
	 0)  t-5  |   irq_exit(); /* ret=-22 */
	 0)  t-5  | } /* sys_a ret=-22 */
	 0)  t-5  | sys_b() {
	 0)  t-5  |   wide(); /* ret=0xfffffffe */
	 0)  t-5  | } /* sys_b ret=-2 */
	 0)  t-5  | sys_d() {
	 0)  t-5  |   hands_back(name=0xfffffff3); /* ret=-13 */
	 0)  t-5  | } /* sys_d ret=-13 */
	 0)  t-5  | sys_e() {
	 0)  t-5  |   handled(); /* ret=-5 */
	 0)  t-5  |   fine(); /* ret=0x0 */
	 0)  t-5  |   origin(); /* ret=-5 */
	 0)  t-5  |   irq_enter(); /* ret=0x0 */
	 0)  t-5  |   handler(); /* ret=-5 */
	 0)  t-5  |   irq_exit(); /* ret=0x0 */
	 0)  t-5  | } /* sys_e ret=-5 */
	 0)  t-5  | sys_f() {
	 0)  t-5  |   outer() {
	 0)  t-5  |     origin(); /* ret=-16 */
	 0)  t-5  |   } /* outer ret=-16 */
	 0)  t-5  |   fine(); /* ret=0x0 */
	 0)  t-5  |   maybe(); /* ret=-16 */
	 0)  t-5  |   fine(); /* ret=0x0 */
	 0)  t-5  |   maybe_too(); /* ret=-16 */
	 0)  t-5  | } /* sys_f ret=-16 */
	 0)  t-5  | sys_large(); /* ret=0xfffffffe */
	 0)  t-5  | sys_c() {
	 0)  t-5  |   handled(); /* ret=-22 */
	 0)  t-5  | } /* sys_c ret=0x0 */
	 0)  t-5  | sys_rt_sigreturn(); /* ret=-22 */
	 0)  t-5  | not_a_syscall(); /* ret=-22 */
	END
	expect "an error's chain" '--errors=EINVAL' \
		'# sys_a failed with EINVAL in t-5' \
		'sys_a() = -EINVAL' \
		'outer() = -EINVAL' \
		'origin() = -EINVAL (if it returns a value)'
	expect "a large number is no error" '--errors=2' \
		'# sys_b failed with ENOENT in t-5' \
		'sys_b() = -ENOENT'
	expect "a function that is given the error" '--errors=EACCES' \
		'# sys_d failed with EACCES in t-5' \
		'sys_d() = -EACCES'
	expect "neither a handled error nor an interrupt's" '--errors=EIO' \
		'# sys_e failed with EIO in t-5' \
		'sys_e() = -EIO' \
		'origin() = -EIO (if it returns a value)'
	expect "a chain outlives calls that may return nothing" '--errors=EBUSY' \
		'# sys_f failed with EBUSY in t-5' \
		'sys_f() = -EBUSY' \
		'maybe_too() = -EBUSY (if it returns a value)' \
		'# If not, this earlier call had the error:' \
		'maybe() = -EBUSY (if it returns a value)' \
		'# If not, this earlier call had the error:' \
		'outer() = -EBUSY' \
		'origin() = -EBUSY (if it returns a value)'
	expect "no profile without durations" ''
	said "and why" "funcgraph-duration"

	cat > "${trace}" <<- 'END'
	 0)  t-5  | sys_a() {
	 0)  t-5  |   irq_enter(); /* ret=0x0 */
	 0)  t-5  |   handled(); /* ret=-5 */
	 0)  t-5  |   fine(); /* ret=0x0 */
	 0)  t-5  |   origin(); /* ret=-5 */
	 0)  t-5  |   irq_enter(); /* ret=0x0 */
	 0)  t-5  | } /* sys_a ret=-5 */
	END
	expect "without funcgraph-irqs, no interrupt is seen to end" '--errors' \
		'# sys_a failed with EIO in t-5' \
		'sys_a() = -EIO' \
		'origin() = -EIO (if it returns a value)'

	for name in idle_cpu sched_core_idle_cpu tick_nohz_irq_exit; do
		cat > "${trace}" <<- END
		 0)  t-5  | sys_a() {
		 0)  t-5  |   origin(); /* ret=-5 */
		 0)  t-5  |   irq_enter(); /* ret=0x0 */
		 0)  t-5  |   ${name}(); /* ret=0x0 */
		 0)  t-5  |   stale(); /* ret=-5 */
		 0)  t-5  | } /* sys_a ret=-5 */
		END
		expect "${name}() is the interrupt's" '--errors' \
			'# sys_a failed with EIO in t-5' \
			'sys_a() = -EIO' \
			'origin() = -EIO (if it returns a value)'
	done

	{
		echo ' 0)  t-5  | sys_a() {'
		echo ' 0)  t-5  |   outer() {'
		echo ' 0)  t-5  |     origin(); /* ret=-5 */'
		echo ' 0)  t-5  |   } /* outer ret=-5 */'
		for name in a b c d e; do
			echo ' 0)  t-5  |   fine(); /* ret=0x0 */'
			echo " 0)  t-5  |   ${name}(); /* ret=-5 */"
		done
		echo ' 0)  t-5  | } /* sys_a ret=-5 */'
	} > "${trace}"
	expect "more than three of those are counted" '--errors' \
		'# sys_a failed with EIO in t-5' \
		'sys_a() = -EIO' \
		'e() = -EIO (if it returns a value)' \
		'# If not, this earlier call had the error:' \
		'd() = -EIO (if it returns a value)' \
		'# If not, this earlier call had the error:' \
		'c() = -EIO (if it returns a value)' \
		'# Calls like it that are left out: 2' \
		'# If not, this earlier call had the error:' \
		'outer() = -EIO' \
		'origin() = -EIO (if it returns a value)'
}

test_returns() {
	local faster='# Self includes the calls that were faster than the threshold.'

	cat > "${trace}" <<- 'END'
	 0)  a-1  | ..... | 100.000 us  |      } /* schedule */
	 1)  b-2  | ..... | 7.000 us    |    } /* c */
	 0)  a-1  | ..... | 130.000 us  |    } /* b */
	 1)  a-1  | d.h.. | 15.000 us   |      } /* handler */
	 1)  a-1  | d.h.. | 20.000 us   |    } /* irq */
	 1)  a-1  | ..... | 40.000 us   |    } /* c */
	 1)  a-1  | ..... | 200.000 us  |  } /* a */
	 1)  a-1  | ..... | 1.000 us    |  } /* a */
	END
	expect "self time from returns alone" '-s self' "${faster}" "${SELF}" \
		'47.000 47.000 0.000 0.000 0.000 2 c' \
		'30.000 130.000 100.000 0.000 0.000 1 b' \
		'15.000 15.000 0.000 0.000 0.000 1 handler' \
		'11.000 201.000 100.000 0.000 20.000 2 a' \
		'5.000 20.000 0.000 0.000 0.000 1 irq' \
		'0.000 100.000 100.000 0.000 0.000 1 schedule'

	sed -i '/handler/i CPU:1 [LOST 5 EVENTS]' "${trace}"
	expect "but not across a loss" '-s self -T a' "${faster}" "${SELF}" \
		'1.000 201.000 0.000 0.000 0.000 2 a'

	printf '%s\n' ' 0)   5.000 us    |  } /* a */' ' 0)   1.000 us    |  b();' > "${trace}"
	expect "nor from the start of a full trace" '-s self' "${SELF}" \
		'1.000 1.000 0.000 0.000 0.000 1 b' '- 5.000 - - - 1 a'
}

test_refusals() {
	echo ' 0)   1.000 us    |  sys_a();' > "${trace}"
	expect "no errors without results" '--errors'
	said "and why" "funcgraph-retval"

	echo ' 0)   1.000 us    |  a(); /* ret=-5 */' > "${trace}"
	expect "nor without system calls" '--errors'
	said "and why" "has no system call"

	echo ' 0) + 50.000 us   |  } /* a */' > "${trace}"
	expect "no stacks from returns alone" '--folded'
	said "and why" "tracing_thresh"
	expect "no self time less overhead either" '-s self --subtract-overhead=10,5'
	expect "but a profile" '' "${PROFILE}" '50.000 50.000 50.000 1 a'
	said "with a note" "tracing_thresh"

	printf ' 0)   1.000 us    |  caf\351();\n' > "${trace}"
	expect "a name that is not ASCII is damage" '--chrome'

	printf '# tracer: function\n sh-1 [000] ..... 1.000000: a <-b\n' > "${trace}"
	expect "another tracer" ''
	said "is named" "from the tracer 'function'"

	printf '\027\010Dtracing7' > "${trace}"
	expect "a trace.dat that has only its magic" ''
	said "is refused" "${trace} is "

	printf '\3757zXZ\0' > "${trace}"
	expect "xz" ''
	said "is named" "xzcat"

	printf '(\265/\375\4' > "${trace}"
	expect "zstd" ''
	said "is named" "zstdcat"

	printf '%s\n' '  1.000 us    |  a();' ' 0)  t-1 => u-2' ' 1)  v-3 => w-4' > "${trace}"
	expect "several CPUs and no column" ''
	said "and why" "funcgraph-cpu"
}

test_forms
test_waits
test_tasks
test_holes
test_losses
test_running
test_doubts
test_exits
test_strings
test_errors
test_returns
test_refusals

exit ${status}
