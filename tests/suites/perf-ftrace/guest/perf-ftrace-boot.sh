# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# After a boot with the command line that perf prints, its report agrees with
# initcall_debug, and finds the known causes of a module's slow start.
# machines: arm ppc64le
# fragments: !debug
# topics: arm-graph graph-controls
# qemu: --icount --append ftrace=function_graph --append tracing_thresh=200 --append trace_buf_size=8M --append trace_clock=local --append trace_options=nooverwrite,funcgraph-proc,funcgraph-abstime --append trace_event=printk:console --append initcall_debug
# timeout: 600
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

contains 'this boot has the command line that perf prints' "$(perf ftrace boot --cmdline)" "$(cat /proc/cmdline)"

put tracing_on 1
load slow_boot
sleep 1
perf ftrace boot --count 1000 > /tmp/report 2> /tmp/notes
same 'the status' 0 $?
same 'tracing has been stopped' 0 "$(cat tracing_on)"
check 'and perf says so' grep -q 'tracing is now off' /tmp/notes
perf ftrace boot --count 1000 > /tmp/again
check 'the trace is still there' cmp /tmp/report /tmp/again
cat trace > /tmp/trace
perf ftrace report --boot --count 1000 -i /tmp/trace > /tmp/again
check 'saved text gives the same report' cmp /tmp/report /tmp/again

# step WHAT PATTERN LEAST MOST CALLS: the one row that matches takes so many milliseconds, in those calls.
step() {
	local row time
	row=$(awk -v pattern="$2" '!/^ *[0-9.]+     |^ *> / { on = $0 ~ pattern } on' /tmp/report)
	time=${row%%.*}
	same "$1: rows" 1 "$(echo "$row" | grep -c ', at ')"
	check "$1: $((time)) ms, from $3 to $4" test $((time >= $3 && time <= $4)) = 1
	contains "$1: its calls" "$5" "$(echo "$row" | xargs | sed 's/ ([0-9]* calls*)//g')"
}

# probe NAME: how a row names that driver's probe of its device. Older kernels do not say the driver.
probe() { if on_base 6.12 || on_base 6.18; then echo " $1.7,"; else echo " $1.7 with driver $1,"; fi; }

step 'the initcall' ' slow_boot_init .slow_boot., at [0-9.]* s$' 500 540 'slow_tables [slow_boot]'
step 'a probe in it' "$(probe supplier) .* in slow_boot_init .slow_boot.\$" 300 320 \
	'supplier_probe [slow_boot] > slow_reset [slow_boot]'
step 'one that defers' "$(probe consumer) .* in slow_boot_init .*-EPROBE_DEFER\$" 50 60 consumer_probe
step 'its second try' "$(probe consumer) .* deferred\$" 200 220 'slow_calibrate [slow_boot]'
step 'an asynchronous one' "$(probe background) .* asynchronous, returned -EIO\$" 400 560 \
	'slow_link [slow_boot] > msleep'

# The kernel's own figures since the tracer started, as "name microseconds precision".
# Until it has a clock source, it counts jiffies.
dmesg | awk '/^initcall init_graph_trace/ { on = 1; precision = 10100; next }
	/^initcall clocksource_done_booting/ { print $2, $(NF - 1), 2 * precision; precision = 100; next }
	on && /^initcall .* returned/ { print $2, $(NF - 1), precision }
	on && /^probe of/ { print $3 ($4 == "with" ? "/" $6 : ""), $(NF - 1), precision }' | sed 's/+0x[^ ]*//' | sort -k1,1 -k2,2n > /tmp/kernel

# On Linux 6.18, "calling" wakes the console's thread, which runs after initcall_debug has read
# the clock and before the initcall begins. That adds about 100 us to the kernel's figure.
console_thread=0
! on_base 6.18 || console_thread=100

# agrees WHAT REPORT
agrees() {
	awk '/^# .*Call outside/ { exit } /, at [0-9.]+ s/ { print $2 ($3 == "with" ? "/" $5 : ""), $1 * 1000 }' "$2" |
		tr -d , | sort -k1,1 -k2,2n > /tmp/perf
	same "$1: the names are initcall_debug's" "$(cut -d' ' -f1 /tmp/kernel)" "$(cut -d' ' -f1 /tmp/perf)"
	paste /tmp/kernel /tmp/perf > /tmp/both
	same "$1: and so are the times" '' "$(awk -v extra=$console_thread '$5 - $2 > $3 || $2 - $5 > $3 + extra' /tmp/both)"
	awk '$3 == 100 { n++; d = $5 - $2; if (d < 0) d = -d; if (d > most) most = d }
		END { print "  " NR " rows; of the " n " with a fine clock, the furthest is " most " us off" }' /tmp/both
}
at_least 'initcalls and probes' 200 "$(wc -l < /tmp/kernel)"
agrees text /tmp/report

trace-cmd extract -o /tmp/boot.dat > /dev/null 2>&1
if perf ftrace report --boot --count 1000 -i /tmp/boot.dat > /tmp/report; then
	agrees trace.dat /tmp/report
	step 'trace.dat: the deferred probe' "$(probe consumer) .* deferred\$" 200 220 slow_calibrate
else
	fail 'a report from a trace.dat'
fi

put current_tracer nop
contains 'another tracer' 'is gone' "$(perf ftrace boot 2>&1)"
finish
