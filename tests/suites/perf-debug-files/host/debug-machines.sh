# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Nothing of the host's names the samples of a guest's recording: not its kernel, its
# vDSO or a program at the same path. Each can be supplied, and a local recording needs nothing.
# needs: host arm ppc64le
# fails-on-stock: host
# shellcheck source=tests/suites/perf-debug-files/fixtures/lib.sh
. tests/suites/perf-debug-files/fixtures/lib.sh

cat > guest <<'EOF'
set -e
cd /tmp
cp /mnt/clock .
cp clock /bin/readelf
echo 'p:hit vfs_write' > /sys/kernel/tracing/kprobe_events
no_ids='-B --no-buildid-mmap'
perf record -qN -e kprobes:hit -o kernel.data -- sh -c 'echo > /dev/null'
perf record -q $no_ids -e kprobes:hit -o kernel-no-ids.data -- sh -c 'echo > /dev/null'
perf record -qN -m 8M -e page-faults:u -c 1 --call-graph dwarf,1024 -o vdso.data ./clock
perf record -qB -m 8M -e page-faults:u -c 1 --call-graph dwarf,1024 -o vdso-no-id.data ./clock
perf record -q $no_ids -e page-faults:u -c 1 -o path.data /bin/readelf
for file in kernel kernel-no-ids; do perf script -i $file.data -F ip,sym; done > /mnt/local
cp ./*.data /proc/kallsyms /mnt

# No file of the module is found, so its names come from kallsyms, which the first sample loads.
insmod /mnt/entries.ko
insmod /mnt/entry_calls.ko
echo 'p:in_module mod_function' >> /sys/kernel/tracing/kprobe_events
perf record -qN -e kprobes:hit,kprobes:in_module -- sh -c 'echo call > /sys/module/entry_calls/parameters/run'
echo > /sys/kernel/tracing/kprobe_events
in_module() { perf script -F ip,sym,dso | awk '/entries/ { print $2 }' | sort -u; }
in_module > /mnt/module
rmmod entry_calls entries
insmod /mnt/rebuilt.ko
in_module >> /mnt/module
EOF

# names FILE [OPTION...]
names() { "$PERF" script -G -F ip,sym -i "$@" 2> warnings | awk '{ print $2 }' | sort -u | xargs; }

# from_vdso FILE [OPTION...]: the call graphs, a line each, from the last sample in the vDSO on.
from_vdso() {
	local time
	time=$("$PERF" script -G -F time,ip,dso --ns -i "$@" 2> /dev/null | awk '/vdso/ { time = $1 } END { print time }')
	"$PERF" script -F ip,sym,dso --no-inline --time "${time%:}," -i "$@" 2> warnings |
		awk -v RS= '{ for (i = 2; i <= NF; i += 3) printf "%s%s", $i ($(i + 1) ~ /vdso/ ? "@vdso" : ""), (i + 3 <= NF ? " " : "\n") }'
}

kernel() {
	local file
	same "$TARGET: the guest names its own kernel, with and without build IDs" 'vfs_write vfs_write' \
		"$(awk '{ print $2 }' local | xargs)"
	same "$TARGET: and a module, until another build of it is loaded" 'mod_function [unknown]' "$(xargs < module)"
	cp "$PERF" vmlinux
	for file in kernel.data kernel-no-ids.data; do
		same "$TARGET: $file is raw" '[unknown]' "$(names $file)"
		contains 'and perf says how to supply the kernel' 'Use --vmlinux' "$(cat warnings)"
		same "$TARGET: $file, --vmlinux" vfs_write "$(names $file --vmlinux "$OUT/vmlinux")"
		same "$TARGET: $file, --kallsyms" vfs_write "$(names $file --kallsyms kallsyms)"
	done
	same "$TARGET: another build's --vmlinux" '[unknown]' "$(names kernel.data --vmlinux vmlinux)"
	contains 'and perf says why' 'not using vmlinux: Mismatching build id' "$(cat warnings)"
	rm vmlinux

	install -D kallsyms ".debug/[kernel.kallsyms]/$(build_id "$OUT/vmlinux")/kallsyms"
	same "$TARGET: kallsyms from the cache" vfs_write "$(names kernel.data)"
	rm -r .debug
	"${CROSS}objcopy" --strip-all "$OUT/vmlinux" stripped
	"$PERF" buildid-cache -a stripped
	"$PERF" buildid-cache -a "$OUT/vmlinux"
	same "$TARGET: vmlinux from the cache, after a stripped one" vfs_write "$(names kernel.data)"
	rm -r .debug
}

# vdso FILE: that is the one in the kernel's build.
vdso() {
	local file raw='[unknown]@vdso'
	[ "$TARGET" != arm ] || raw+=' [cannot-unwind]'
	"$PERF" buildid-cache -a clock
	for file in vdso.data vdso-no-id.data; do
		from_vdso $file > graphs
		same "$TARGET: $file, a sample in the vDSO is raw" "$raw" "$(head -n 1 graphs)"
		contains 'and perf says so' "the recording's vDSO was not found" "$(cat warnings)"
		contains 'and the call graphs after it are whole' 'after main' "$(cat graphs)"
	done
	"$PERF" inject -b -i vdso-no-id.data -o injected 2> /dev/null
	same "$TARGET: perf inject gives it no build ID" '' "$("$PERF" buildid-list -i injected | grep '^[0-9a-f].*vdso')"
	"$PERF" buildid-cache -a "$OUT/$1"
	check "$TARGET: with the vDSO in the cache, its function and the caller in libc" \
		grep -qE 'clock_gettime(64)?@vdso [^ ]*clock_gettime[^@ ]*( |$)' <(from_vdso vdso.data)
	rm -r .debug
}

# The host has another program at that path.
path() {
	"$PERF" script -i path.data -F ip,sym,dso > out 2> warnings
	same "$TARGET: a program with no build ID in the recording" '[unknown]' \
		"$(awk '/readelf/ { print $2 }' out | sort -u)"
	contains 'and perf says why' 'not using /bin/readelf: Recorded on another machine' "$(cat warnings)"
	"$PERF" inject -b -i path.data -o injected 2> /dev/null
	same 'perf inject gives it no build ID' '' "$("$PERF" buildid-list -i injected | grep '^[0-9a-f].*readelf')"
	place clock bin/readelf
	contains 'and --symfs supplies it' after "$(names path.data --symfs symfs)"
}

for each in arm:arch/arm/vdso/vdso.so.dbg ppc64le:arch/powerpc/kernel/vdso/vdso64.so.dbg; do
	load_target "${each%:*}"
	rm -f ./*.data local module
	"${CROSS}gcc" -O0 -g -static -Wl,--build-id -o clock "$SOURCES/clock.c"
	cp "$OUT"/tests/modules/{entries,entry_calls}.ko .
	"${CROSS}objcopy" --dump-section .note.gnu.build-id=note entries.ko rebuilt.ko
	printf 'another' | dd of=note bs=1 seek=16 conv=notrunc status=none
	"${CROSS}objcopy" --update-section .note.gnu.build-id=note rebuilt.ko
	check "$TARGET: recorded" "$TOP/qemu/run" --share "$scratch" "$TARGET" -- sh /mnt/guest
	kernel
	vdso "${each#*:}"
	path
done

need_perf_events
gcc -O0 -g -o clock "$SOURCES/clock.c"
for options in '' -N -B '-B --no-buildid-mmap'; do
	# shellcheck disable=SC2086 # several words
	"$PERF" record -q $options -m 8M -e page-faults:u -c 1 --call-graph dwarf,1024 -o data ./clock
	check "record $options, here: call graphs through the vDSO" grep -q '@vdso .*ask main' <(from_vdso data)
	same 'and no warning' '' "$(cat warnings)"
done
finish
