# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Each command that reads symbols or lines, with a debug file. And perf's own test.
# needs: host
# fails-on-stock: host
# shellcheck source=tests/suites/perf-debug-files/fixtures/lib.sh
. tests/suites/perf-debug-files/fixtures/lib.sh
need_perf_events
compile

# offset FUNCTION: by objdump.
offset() { objdump -F --disassemble="$1" "full/$name" | sed -n "s/.*<$1> (File Offset: \(.*\)):$/\1/p"; }

for name in {bfd,lld,mold}-pie-far lld-exec-far; do
	rm -rf device/* symfs
	link "$name"
	split objcopy "$name"
	by_build_id "debug/$name.debug"
	record data -N
	record graphs -N --call-graph dwarf,512
	line=hot.c:$(grep -n 'STRIDE, 3' "$SOURCES/hot.c" | cut -d: -f1)

	same "$name: report" "5 [.] far $line" \
		"$("$PERF" report -i data --symfs symfs -F sample,sym,srcline --stdio -q | grep -F "$line" | xargs)"
	contains "$name: annotate says that it has no code" 'that has no code' \
		"$("$PERF" annotate -i data --symfs symfs --stdio -s far 2>&1)"
	same "$name: with no unwind tables, no caller is made up" last "$(chains graphs --symfs symfs)"
	same "$name: and it says why, once" 1 "$(grep -c "$name: call graphs end here" warnings)"

	place "device/$name" "$DEVICE/$name"
	same "$name: call graphs" 'last far work' "$(chains graphs --symfs symfs)"
	"$PERF" annotate -i data --symfs symfs --stdio --no-source -n -s far > annotated
	same "$name: annotate has the function's instructions" \
		"$(objdump --disassemble=far --no-show-raw-insn "full/$name" | sed -n 's/^ *\([0-9a-f]*\):\t.*/\1/p')" \
		"$(sed -n 's/^ *[0-9]* *: *\([0-9a-f]*\): .*/\1/p' annotated)"
	contains "$name: and the samples are at the store" "\$0x3," "$(grep -E '^ *5 +:' annotated)"

	for function in near far; do
		same "$name: probe $function" "$DEVICE/$name:$(offset $function)" \
			"$("$PERF" probe --symfs symfs -x "$DEVICE/$name" -D $function | cut -d' ' -f2)"
	done
	cp "debug/$name.debug" device
	contains "$name: probe a line" "/far_L2 " "$("$PERF" probe -x "device/$name" -D far:2)"
	contains "$name: probe an argument, by the link" ' name=' "$("$PERF" probe -x "device/$name" -D 'work name')"
	refused "$name: probe the debug file" 'is a debug file' "$PERF" probe -x "debug/$name.debug" -D far
done

compile -O0
link bfd-pie
split objcopy bfd-pie
"$PERF" buildid-cache -a debug/bfd-pie.debug
for dir in full device; do
	contains "probe a variable on the stack, in $dir/" ' i=' "$("$PERF" probe -x $dir/bfd-pie -D 'near:3 i' 2>&1)"
done
rm -r .debug

link bfd-pie-noid
objcopy --only-keep-debug full/bfd-pie-noid device/bfd-pie.debug
refused "probe with another build's debug file" 'Can not read build id' "$PERF" probe -x device/bfd-pie -D far

mv device kept
mkdir device
link bfd-static
split objcopy bfd-static
record graphs -N --call-graph dwarf,512
at_least 'frames in a call graph with no symbols at all' 4 \
	"$("$PERF" script -i graphs -F ip | awk -v RS= 'NF > most { most = NF } END { print most }')"
mv kept/* device

# perf top has no recording, and no end.
"device/$name" for-ever > /dev/null &
mkfifo keys
timeout 60 "$PERF" top -e page-faults:u -c 1 -p $! --stdio -d 1 0<> keys 2>&1 | grep -aqm 1 '\] far *$'
same 'top' 0 "${PIPESTATUS[1]}"
kill $!

check "perf's own test" env PATH="${PERF%/*}:$PATH" bash "$TREE/tools/perf/tests/shell/debug_files.sh" > own
same 'and it skipped nothing' 72 "$(grep -c Success own)"
grep -v Success own
finish
