# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The boot report of a small trace has known answers, and says what the trace lacks.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

export PATH=$BUILD/perf/host:$PATH HOME=$scratch
trace=$scratch/trace
report() { perf ftrace report --boot -i - "$@" 2> "$scratch/notes" | sed '/^$/d; s/^ *//; s/  */ /g'; return "${PIPESTATUS[0]}"; }
said() { contains "$1" "$2" "$(< "$scratch/notes")"; }

# An asynchronous probe runs on CPU 1 during another driver's initcall, and ends inside that one's probe.
cp tests/suites/perf-ftrace/fixtures/boot.trace "$trace"
wanted=$(cat <<'END'
# The trace begins at 0.100 s. The kernel started init at 1.000 s.
# The times include the tracer's overhead.
# Calls that were faster than tracing_thresh are not shown or counted.
# Time (ms) Initcall
41.000 net_init, at 0.200 s, returned -ENODEV
31.000 really_probe > net_probe
19.000 phy_train
10.000 phy_reset
# Time (ms) Probe
52.000 sda with driver disk, at 0.178 s, asynchronous
51.000 disk_probe > msleep
31.000 eth 0 with driver net, at 0.209 s, in net_init, returned -EPROBE_DEFER
30.000 net_probe
19.000 phy_train
10.000 phy_reset
7.000 eth 0 with driver net, at 0.293 s, deferred
0.000 led with driver gpio, at 0.240 s, in net_init, returned -ENODEV
# Time (ms) Call outside the initcalls, before init
601.000 prepare_namespace, at 0.299 s
600.000 msleep
END
)

got=$(report < "$trace")
same 'the status' 0 $?
same 'the report' "$wanted" "$got"
same 'with no notes' '' "$(< "$scratch/notes")"
same 'from a console' "$wanted" "$(sed 's/$/\r/; s/^/[   12.345678] /' "$trace" | report)"
same 'with entries too' "$(grep -v tracing_thresh <<< "$wanted")" \
	"$(sed '/600000.0 us/i\    0.299000 |   0)  init-1  |               |  prepare_namespace() {' "$trace" |
		sed 's, /\* prepare_namespace \*/,,' | report)"
contains '--count' '# Time (ms) Probe (the slowest 1 of 4)
52.000 sda with driver disk, at 0.178 s, asynchronous
51.000 disk_probe > msleep
# Time (ms) Call' "$(report --count 1 < "$trace")"
contains "a device's name stays text" '?[2Jsda with' "$(sed 's/of sda/of \x1b[2Jsda/' "$trace" | report)"

contains 'without the messages' '52.000 (a device that is not named), at 0.178 s, asynchronous' "$(grep -v console: "$trace" | report)"
said 'it says how to get names' 'perf ftrace boot --cmdline'
contains 'an initcall is then named by its call' '41.000 net_init, at 0.200 s' "$(grep -v console: "$trace" | report)"
contains 'a message with no driver' '52.000 sda, at' "$(sed 's/ with driver disk//' "$trace" | report)"
contains "a module's initcall, which has lost its symbol" '41.000 net_init [net], at 0.200 s, returned -ENODEV
31.000 really_probe' "$(sed 's,0x24,& [net],; s,/\* net_init \*/,/* 0xbf005000 */,' "$trace" | report)"
contains 'calls of one function are added up' '30.000 net_probe > phy_train (2 calls)' "$(sed s/phy_reset/phy_train/ "$trace" | report)"

sed 2d "$trace" | report > /dev/null
same 'a trace that lacks its start' 2 $?
said 'is said to' overwritten

got=$(head -n 12 "$trace" | report)
same 'a trace that lacks its end' 2 $?
said 'is said to' 'before init was started'
contains 'and has the initcall that was running' '40.001 net_init, at 0.200 s, has no end in the trace' "$got"

sed '1a# events lost: 5' "$trace" | report > /dev/null
same 'a full buffer' 2 $?
said 'is said to be' buffer_size_kb

check 'a trace with no time stamps is refused' not report < <(sed 's/^ *[0-9.]* |  //' "$trace")
said 'with advice' funcgraph-abstime
check 'so is one that is not of a boot' not report < tests/suites/perf-ftrace/fixtures/arm.txt
check 'and a second kind of report' not report --folded < "$trace"
said 'with advice' 'Choose one kind'
check 'and a filter' not report -G net_init < "$trace"
contains 'the command line needs no kernel' ftrace=function_graph "$(perf ftrace boot --cmdline)"

# peak COPIES VIEW: the kilobytes that perf has used when it has read all but the end.
peak() {
	mkfifo "$scratch/pipe"
	perf ftrace report -i "$scratch/pipe" "$2" > /dev/null 2>&1 &
	{
		awk -v n="$1" 'NR > 1 { text = text $0 "\n" } END { while (n--) printf "%s", text }' "$trace"
		awk '/^VmData/ { print $2 }' /proc/$!/status >&3
	} 3>&1 > "$scratch/pipe"
	wait
	rm "$scratch/pipe"
}

for view in --boot --sort=self; do
	short=$(peak 1000 $view) long=$(peak 10000 $view)
	check "$view holds $short KiB, and $long for ten times as much" [ $((short > 0 && long <= short + 256)) = 1 ]
done
finish
