# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The static perf works in a guest that has no C library: on ARMv7, and on an ARMv5 whose
# kernel has no floating point.
# tier: extended
# bases: all
# needs: perf-static arm arm-v5
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=scripts/bare-guest.sh
. scripts/bare-guest.sh

perf=$BUILD/perf-static/perf
elf=$(readelf -hlA "$perf")
contains 'it is soft-float' 'soft-float ABI' "$elf"
contains 'for ARMv5' 'Tag_CPU_arch: v5TE' "$elf"
check 'with no loader' not grep -qE 'INTERP|DYNAMIC' <<< "$elf"

# A program for perf probe to read the DWARF of, and a library that a static glibc could load.
mkdir "$scratch/files"
cp "$perf" tests/lib/assert.sh "$scratch/files"
echo 'int twice(int number) { return 2 * number; } int main(void) { return twice(21) != 42; }' |
	arm-linux-gnueabi-gcc -g -static -x c -o "$scratch/files/program" -
arm-linux-gnueabi-gcc -shared -nostdlib -x c -o "$scratch/files/filter" /dev/null

cat > "$scratch/job" <<'JOB'
. ./assert.sh
mount -t tracefs tracefs /sys/kernel/tracing
same 'there is no C library' '' "$(find / -xdev -name '*.so*')"
for feature in libtraceevent libtracecmd libelf dwarf bpf; do
	check "it has $feature" ./perf check -q feature $feature
done

contains 'perf ftrace trace' 'vfs_read() {' "$(./perf ftrace trace -G vfs_read -- dd if=/proc/version of=/dev/null 2>&1)"
contains 'with --errors' 'ENOTEMPTY' "$(./perf ftrace trace --errors -- sh -c 'rmdir /root 2> /dev/null')"
./perf ftrace record -G vfs_read -- dd if=/proc/version of=/dev/null > /dev/null 2>&1
contains 'it reads its own recording' 'vfs_read() {' "$(./perf ftrace report --graph 2>&1)"

check 'perf probe, in the kernel' ./perf probe -q -a 'vfs_read count=%r2:u32'
check 'perf probe, from DWARF' ./perf probe -q -x ./program -a 'twice number'
check 'perf record' ./perf record -q -o data -e probe:vfs_read -e probe_program:twice -- \
	sh -c 'dd if=/dev/zero of=/dev/null bs=123 count=9 2> /dev/null; ./program'
same 'it has each read' 9 "$(./perf script -i data | grep -c 'count=123$')"
same "and the program's argument" 1 "$(./perf script -i data | grep -c 'number=21$')"
./perf record -q -o data -e cpu-clock -- dd if=/dev/zero of=/dev/null bs=64k count=3000 2> /dev/null
contains 'samples have symbols' '[k] ' "$(./perf report -i data --stdio | grep -v '\[k\] 0x')"

contains "it loads none of the device's libraries" 'dlopen failed' "$(./perf script -i data --dlfilter ./filter 2>&1)"
mkdir /etc
echo 'someone:x:7:7::/:/bin/sh' > /etc/passwd
echo 'passwd: compat' > /etc/nsswitch.conf
check 'and needs none to find a user' not sh -c './perf record -o data -u someone -- true 2>&1 | grep "Invalid User"'
finish
JOB

for target in arm arm-v5; do
	load_target $target
	run_bare "$MACHINE" "$scratch/files" -kernel "$OUT/boot-image" \
		${DEVICE_TREE:+-dtb "$OUT/arch/arm/boot/dts/$DEVICE_TREE"} < "$scratch/job" | sed -E "/^finished/d; s/^(ok|FAIL): /&$target: /"
	same "$target: the guest's checks" 0 "${PIPESTATUS[0]}"
done
finish
