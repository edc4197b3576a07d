# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# perf ftrace report --perfetto gets known answers, claims no more than the trace says, and is small.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

fixtures=$TOP/tests/suites/perf-ftrace/fixtures
busy=$fixtures/busy.trace
export PATH=$BUILD/perf/host:$PATH HOME=$scratch
cd "$scratch" || exit
report() { perf ftrace report "$@"; }

# rows KIND [OPTION...]: of the trace on stdin, with times in microseconds since the 10th second.
rows() {
	report -i - --perfetto "${@:2}" 2> notes | "$fixtures/pftrace.py" | awk -F'|' -v OFS='|' -v kind="$1" '
		$1 == kind { if ($3 >= 1e10) $3 = ($3 - 1e10) / 1000; if (NF > 3 && $4 > 0) $4 /= 1000; print }' | cut -d'|' -f2-
}

same 'calls, events and the gap' 'app-7|0|200|0|sys_read|args: fd=3; ret: -5
app-7|10|130|1|schedule|
a long name-50|100|0|0|sched_waking|text: comm=app pid=7 prio=120 target_cpu=000
app-7|150|0|1|block_rq_issue|text: 8,0 R "4096"
app-7|160|5|1|copy|args: to=0x10; ret: 0x0
db-8|220|12|0|sys_write|args: fd=4; return: not in the trace
db-8|230|2|1|lock|
CPU 0: lost events|230|170|0|12 events lost|
db-8|232|0|1|(end unknown)|
db-8|400|100|0|sys_fsync|args: fd=4; return: still running when the trace ended
Trace|500|0|0|end of the trace|' "$(rows slice < "$busy")"

TURNS='0|0|20|app-7|D
0|20|110|a long name-50|R+
0|130|80|app-7|S
0|210|20|db-8|
0|230|170|(events lost)-9000002|S
0|400|50|db-8|I
0|450|-1|idle|'
STATES='app-7|0|20|Running
app-7|20|80|D
app-7|100|30|R
app-7|130|80|Running
app-7|210|-1|S'
same 'who had the CPU' "$TURNS" "$(rows turn < "$busy")"
same 'blocked, then waiting for the CPU' "$STATES" "$(rows state < "$busy" | grep ^app)"
report -i "$busy" --perfetto > /dev/null 2>&1
same 'the status after lost events' 2 $?
same 'from a serial console' "$TURNS" "$(sed 's/^/[   99.000000] /; s/$/\r/' "$busy" | rows turn)"

plugin() {
	sed -E 's/prev_comm=(.*) prev_pid=(.*) prev_prio=(.*) prev_state=(.*) ==> next_comm=(.*) next_pid=(.*) next_prio=([0-9]*)/\1:\2 [\3] \4 ==> \5:\6 [\7]/
		s/\] I ==>/] W ==>/; s/sched_waking: comm=app pid=7 prio=120 target_cpu=/sched_wakeup:   app:7 [120] CPU:/' "$busy"
}
same "trace-cmd's form of a switch" "$TURNS" "$(plugin | rows turn)"
same 'and of a wake-up' "$STATES" "$(plugin | rows state | grep ^app)"

# As if only app were traced: the switch from task 50 to task 51 is missing.
same 'time that no switch accounts for' '0|20|110|(not traced)-9000001|S' \
	"$(sed '/ a long -50 /{/waking/d; s/-50/-51/; s/pid=50/pid=51/}' "$busy" | rows turn | sed -n 2p)"
contains 'is explained' "only some tasks' switches" "$(cat notes)"
same "each task's last switch makes no CPU track" '' "$(sed '/state=[DSR]/d; s/state=I/state=X/' "$busy" | rows turn)"
contains 'which is explained' 'need the event sched_switch' "$(cat notes)"
same 'switches with no calls do' '0|20|110|a long name-50|R+' "$(grep sched_ "$busy" | rows turn | sed -n 2p)"
contains 'a loss that has no place' '|at least 30 events lost, at an unknown time|' "$(sed '2a# events lost: 42' "$busy" | rows slice)"
contains 'a call that is too deep' 'app-7|150|0|1|call lost|' \
	"$(sed 's/block_rq_issue.*"/LOST: a call too deep for the shadow stack/' "$busy" | rows slice)"
same 'with no time stamps, calls are end to end' 'app-7|0|200|0|sys_read app-7|0|130|1|schedule' \
	"$(sed 's/^   10[.0-9]* |  //' "$busy" | rows slice | grep 'sys_read\|schedule' | cut -d'|' -f1-5 | xargs)"
same '-G chooses calls' 'copy' "$(rows slice -G copy < "$busy" | grep args | cut -d'|' -f5)"

long=$(printf '%0300d' 0)
same 'odd bytes and long texts stay text' "\"\\?é?-5|0|1|0|sys_a|args: x=?[2J$long" \
	"$(printf ' 0)  "\\\033é\xff-5  |  1.000 us |  sys_a(x=\033[2J%s);\n' "$long" | rows slice | head -n 1)"

for trace in "$fixtures"/{arm,trace-cmd}.txt; do
	same "${trace##*/} has as many calls as for --chrome" "$(report -i "$trace" --chrome 2> /dev/null | grep -c '"ph":"X"')" \
		"$(rows slice < "$trace" | awk -F'|' '$3 > 0 || $6 ~ /return: /' | wc -l)"
done

for machine in 'little 4' 'big 8'; do
	# shellcheck disable=SC2086 # two words
	"$fixtures/make-dat" $machine 1 > made.dat
	same "$machine: a call that moves to another CPU" 'seeker-77|1000000000|9|0|sys_seek|args: fd=3, offset=-8589934592, done=wake; ret: -5
seeker-77|1000001000|2|1|wide|ret: 0x1fffffffb
seeker-77|1000005000|3|1|in_module [driver]|ret: -5' "$(rows slice --graph-opts retval < made.dat | grep ^seeker)"
done

gzip -dc "$fixtures/recording-v1.dat.gz" > v1.dat
contains 'a recording that has no list of tasks' 'offset=4294967296, whence=1; ret: 0x100000000' "$(rows slice < v1.dat)"
contains 'is not taken to have every switch' '|(not traced)-' "$(rows turn < v1.dat)"
"$fixtures/damage-dat" "${SEED:-1}" "${FUZZ_RUNS:-100}" v1.dat perf ftrace report --perfetto > damaged
same 'damaged copies of it never crash or hang' '' "$(sed '$d' damaged)"

"$fixtures/make-dat" little 4 20000 > long.dat
same 'a long recording has every call' 60000 "$(rows slice < long.dat | grep -c ^seeker)"
size=$(report -i long.dat --perfetto 2> /dev/null | wc -c)
check "in $size bytes, less than a quarter of its own" [ $((size * 4)) -lt "$(wc -c < long.dat)" ]

refused 'a terminal' 'writes a binary file' python3 -c 'import pty, sys
sys.exit(pty.spawn(sys.argv[1:]) != 0)' perf ftrace report -i made.dat --perfetto < /dev/null
refused 'a full disk' 'No space left on device' sh -c 'perf ftrace report -i long.dat --perfetto > /dev/full'
refused 'two kinds of timeline' 'Choose one' report -i made.dat --perfetto --chrome
echo text > text
same 'what is no trace gives no output' '255 0' "$(report -i text --perfetto > out 2> /dev/null; echo $? "$(wc -c < out)")"
finish
