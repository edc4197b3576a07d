# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Each view shows the user functions in a recording from another machine, and a damaged one is refused.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

fixtures=$TOP/tests/suites/perf-ftrace/fixtures
export PATH=$BUILD/perf/host:$PATH HOME=$scratch
cd "$scratch" || exit
report() { perf ftrace report "$@" 2> notes; }
total_of() { report | awk -v name="$1" '$5 == name { printf "%.0f\n", $1 * 1000 }'; }
counts() { awk '!/^#/ { print $5, $4 }' | sort | xargs; }

# user/record-sample made it, on ARM.
gzip -dc "$fixtures/recording-user.dat.gz" > trace.dat
COUNTS='lib_ask 1 lib_inner 1 main 1 sys_getppid 2 u_aliased 1 u_ask 1 u_loop 1 u_parse 3 u_raise 1 u_recurse 3 u_signal 1'
COUNTS+=' u_split 1 u_tail_a 1 u_tail_b 1'

same 'the profile' "$COUNTS" "$(report | counts)"
same 'has no note' '' "$(cat notes)"
same 'the graph can be read in again' "$COUNTS" "$(report --graph | report -i - | counts)"
same 'a user function has the flags of user mode' '.....' \
	"$(report --graph --graph-opts verbose | awk -F '|' '/ \[requests\]/ { print $3 }' | sort -u | xargs)"
same '-G takes a user function' 'sys_getppid 1 u_ask 1 u_tail_b 1' "$(report -G u_tail_b | counts)"
same 'and so does -T' 3 "$(report --latency -T u_parse | awk '$1 == "count:" { print $2 }')"
contains '--slower-than' '# main [requests] took' "$(report --slower-than 10us)"

report --folded > folded
contains '--folded' 'main [requests];lib_ask [libask.so.1];lib_inner [libask.so.1];sys_getppid ' "$(cat folded)"
total=$(total_of main)
same "adds up to main's time" "$total" "$(awk '/^main/ { sum += $NF } END { print sum }' folded)"

at_least '--chrome has calls that nest' 20 "$(report --chrome | "$fixtures/check-timeline" | cut -d ' ' -f 1)"
report --perfetto | "$fixtures/pftrace.py" > rows
same '--perfetto has them at their depths' '1 4' "$(awk -F '|' '$6 ~ /^(u_tail_a|sys_getppid)/ { print $5 }' rows | head -n 2 | xargs)"
# That loop hits its probe a hundred times.
wall=$(awk -F '|' '$6 ~ /^u_loop/ { print $4 }' rows)
total=$(total_of u_loop)
check "a timeline has the probes' time, and the profile does not: $wall and $total ns" [ "$wall" -gt $((2 * total)) ]
contains 'in --chrome too' "\"dur\":$((wall / 1000))." "$(report --chrome | grep '"u_loop \[')"

# Its calls end only with the trace, when the decoder and all that it had are gone.
gzip -dc "$fixtures/recording-killed.dat.gz" > killed.dat
same 'the calls of a task that is killed in the kernel are counted' 'main 1 u_quit 1' "$(report -i killed.dat | counts)"
valgrind -q --error-exitcode=99 perf ftrace report -i killed.dat --graph > graph
same 'with no use of freed memory' '0 1' "$? $(grep -c 'as the task exits' graph)"

# edit FROM TO: the two have the same length.
edit() { LC_ALL=C sed "s/$1/$2/" trace.dat > edited.dat; }
edit 'user-func u_parse' 'user-func u_";\x1bse'
# shellcheck disable=SC2016 # no expansion
contains 'a name with odd bytes stays a name' '"u_$22$3b$1bse [requests]"' "$(report -i edited.dat --chrome)"
edit 'u_parse \[requests\]' 'u_parse (requests)'
refused 'a damaged name' 'edited.dat is damaged' perf ftrace report -i edited.dat
edit 'user-func lib_' 'user-gone lib_'
refused 'an event of a function that is not in the table' 'edited.dat is damaged' perf ftrace report -i edited.dat
edit 'user-system perf' 'user-system gone'
refused 'a table with no events' 'missing or damaged' perf ftrace report -i edited.dat

for view in --graph --sort=self --perfetto; do
	"$fixtures/damage-dat" "${SEED:-1}" "${FUZZ_RUNS:-30}" trace.dat \
		perf ftrace report $view > damaged
	same "damaged copies never crash or hang $view" '' "$(sed '$d' damaged)"
done
finish
