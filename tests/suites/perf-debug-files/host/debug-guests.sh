# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Recorded in a guest, read by the host's perf: programs in A32, Thumb and ppc64le
# code, their call graphs, a kernel module, and probes by a debug file.
# needs: host arm ppc64le
# fails-on-stock: host
# timeout: 900
# shellcheck source=tests/suites/perf-debug-files/fixtures/lib.sh
. tests/suites/perf-debug-files/fixtures/lib.sh
DEVICE=/tmp/device FUNCTION=mod_function

cat > guest <<'EOF'
set -e
cd /mnt
# The kernel reads a build ID only from the page cache.
cp -r device /tmp
record() { perf record -q -m 8M -e page-faults:u -c 1 -o "/tmp/$@" -- sh run-all; mv "/tmp/$1" .; mv runs "runs.$1"; }
record saved -N
record unsaved -B
record graphs -N --call-graph dwarf,512

cp "debug/$1.debug" /tmp/device
perf probe -q -x "/tmp/device/$1" -a 'hit=far'
perf stat -x, -e 'probe_*:hit' -o hits "/tmp/device/$1" > /dev/null
perf probe -l > listed
EOF

# programs TARGET NAME [COMPILER-FLAG]
programs() {
	local name file
	load_target "$1"
	rm -rf full/* device/* debug/* saved unsaved graphs hits listed
	compile "${@:3}"
	for name in {bfd,lld,mold}-{pie,exec,static,shared}-{64k-joined,64k-apart-far,4k-joined-based}; do
		# The guest's pages are larger than that.
		[[ $1 != ppc64le || $name != *-4k* ]] || name=${name/-4k/-64k}
		link "$name" && split objcopy "$name"
	done
	write_runner
	# ARM's uprobes are for A32 only.
	[ "$2" != Thumb ] || sed -i.all '/^cp "debug/,$d' guest
	check "$2: recorded" "$TOP/qemu/run" --share "$scratch" "$1" -- sh /mnt/guest lld-pie-64k-apart-far
	[ "$2" != Thumb ] || mv guest.all guest

	for file in saved unsaved; do all_ways "$2, $file segments" $file; done
	at_least "$2: samples with call graphs" $((7 * 36)) "$(samples -i graphs --symfs symfs -G | grep -c ' last$')"
	same "$2: call graphs" 'last far work' "$(chains graphs --symfs symfs)"
	[ "$2" != Thumb ] || return 0
	contains "$2: a probe in the second segment hits" '1,,probe_' "$(cat hits)"
	contains "$2: and is listed by its line" 'on far@' "$(cat listed)"
}

programs arm A32 -marm
programs arm Thumb -mthumb
rm -r "symfs$DEVICE"
same 'Thumb: call graphs with only the debug files' 'last far work' "$(chains graphs --symfs symfs)"
programs ppc64le ppc64le

# module TARGET: a kprobe's hit is a sample at a known instruction.
module() {
	local symbol offset line
	load_target "$1"
	rm -rf symfs
	cp "$OUT/tests/modules/entries.ko" full.ko
	"${CROSS}objcopy" --only-keep-debug full.ko module.debug
	"${CROSS}objcopy" --strip-debug full.ko entries.ko
	cp "$OUT/tests/modules/entry_calls.ko" .
	by_build_id module.debug
	# shellcheck disable=SC2016 # for the guest
	"$TOP/qemu/run" --share "$scratch" "$1" -- sh -ec 'cd /tmp; d=/lib/modules/$(uname -r); mkdir -p $d /usr/lib
		cp /mnt/entries.ko $d; cp -r /mnt/symfs/usr/lib/debug /usr/lib; insmod $d/entries.ko
		insmod /mnt/entry_calls.ko; echo $d > /mnt/dir
		perf probe -q -m entries -a "hit=$1"; cat /sys/kernel/tracing/kprobe_events
		perf record -qN -e probe:hit -- sh -c "echo call > /sys/module/entry_calls/parameters/run"
		cp perf.data /mnt/module.data' sh "$FUNCTION" > probe
	for files in 'only its debug file' 'both files'; do
		read -r _ symbol line < <("$PERF" script -i module.data --symfs symfs -F ip,sym,symoff,srcline | head -n 2 | xargs)
		same "$1: a module's symbol, with $files" "$FUNCTION" "${symbol%+*}"
		offset=$((0x$("${CROSS}nm" full.ko | awk -v name="$FUNCTION" '$3 == name { print $1 }') + ${symbol#*+}))
		same "$1: and its line" "$("${CROSS}addr2line" -se full.ko -j .text "$(printf %x $offset)")" "$line"
		place entries.ko "$(cat dir)/entries.ko"
	done
}

module arm
module ppc64le
finish
