# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The returns of a real trace give the same self times alone as they do with their entries.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

export PATH=$BUILD/perf/host:$PATH HOME=$scratch
trace=tests/suites/perf-ftrace/fixtures/arm.txt

# returns MICROSECONDS: what tracing_thresh would have left.
returns() {
	sed -E '/\{( \/\*.*)?$/d; s/\|( +)([a-zA-Z_0-9.]+)\(.*\);.*/|\1} \/* \2 *\//' $trace |
		awk -v least="$1" '!match($0, /[0-9.]+ us /) || substr($0, RSTART, RLENGTH) + 0 >= least'
}

# Each function's name, Self, Total, Sleep, Preempt and Count.
profile() { perf ftrace report -i - -s self 2> /dev/null | awk '!/^#/ { print $7, $1, $2, $3, $4, $6 }' | sort; }
all_self() { awk '{ sum += $2 } END { printf "%.0f", sum }'; }

wanted=$(profile < $trace)
at_least 'functions' 50 "$(wc -l <<< "$wanted")"
same 'no entry is left' 0 "$(returns 0 | grep -c '(.*) {\|(.*);')"
same 'with every return' '' "$(diff <(echo "$wanted") <(returns 0 | profile))"

slow=$(returns 10 | profile)
check 'a threshold leaves fewer functions' [ "$(wc -l <<< "$slow")" -lt "$(wc -l <<< "$wanted")" ]
same 'and they have all the time' "$(all_self <<< "$wanted")" "$(all_self <<< "$slow")"

# A call that sleeps 100 times for 10 us, too briefly for schedule() to be recorded, after a wait that is not in it.
switches() {
	awk 'function line(usecs, text) { printf "    1.%06d |   0)  a-5  | %s\n", usecs, text }
	function wait(from, to) {
		line(from, "              |  /* sched_switch: prev_comm=a prev_pid=5 prev_prio=120 prev_state=S ==> next_comm=b next_pid=6 next_prio=120 */")
		line(to, "              |  /* sched_switch: prev_comm=b prev_pid=6 prev_prio=120 prev_state=R ==> next_comm=a next_pid=5 next_prio=120 */")
	}
	BEGIN {
		wait(0, 500)
		for (i = 0; i < 100; i++) wait(1010 + 20 * i, 1020 + 20 * i)
		line(3010, "2010.000 us   |    } /* poll */")
		line(3020, "3100.000 us   |  } /* outer */")
	}'
}
same 'each wait goes to the call that covers it' 'outer 590.000 3100.000 1500.000 0.000 1
poll 1010.000 2010.000 1000.000 0.000 1' "$(switches | profile)"

# The buffer may have wrapped: outer and early began before their CPU's first line, and late did not.
cat > "$scratch/wrapped" <<'TRACE'
    1.000000 |   1)  b-6  | 1.000 us    |  } /* other */
    2.000000 |   0)  a-5  | 100.000 us  |    } /* early */
    2.000300 |   0)  a-5  | 200.000 us  |    } /* late */
    2.000400 |   0)  a-5  | 9000.000 us |  } /* outer */
TRACE
doubts() { perf ftrace report -i - -s self 2>&1 | sed -n '/Self may be too high/,$s/^  \([a-z]\)/\1/p' | xargs; }
same 'calls whose children may have been overwritten' 'outer early' "$(doubts < "$scratch/wrapped")"
same 'and without time stamps' 'outer early other' "$(sed 's/^ *[0-9.]* |//' "$scratch/wrapped" | doubts)"
refused 'the overhead needs every call' 'only returns' perf ftrace report -i "$scratch/wrapped" --subtract-overhead=100,50
finish
