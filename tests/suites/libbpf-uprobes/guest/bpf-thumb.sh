# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# libbpf's uprobes and USDTs in a program of Thumb and A32 code see every call, with
# the right values, and leave its results alone.
# machines: arm
# fails-on-stock: arm
# topics: arm-args arm-thumb-uprobes
# fragments: btf
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/entry-lib.sh
. /mnt/entry-lib.sh
cp $ENTRIES/symtab/mixed /tmp/symtab
cp $ENTRIES/stripped/mixed /tmp/stripped

# counted KIND PLACE: the number of hits in $exe, after anything that libbpf says.
counted() { bpf_count "$1" "$exe:$2" "$exe" 2>&1 | sed '$s/^\([0-9]*\) .*/\1/'; }

# values OBJECT KIND PLACE: the number of hits, and the last one's values.
values() { $ENTRIES/count "$ENTRIES/$1.bpf.o" "$2" "$exe:$3" "$exe" 2>&1 | sed '1s/^\([0-9]*\) .*/\1/; s/^0*\(.\)/\1/' | xargs; }

for exe in /tmp/symtab /tmp/stripped; do
	for kind in uprobe uprobe-multi uprobe-pattern; do
		same "$exe: $kind, and on the return" '3 3' "$(counted $kind thumb_wide) $(counted $kind%return thumb_wide)"
	done
	same 'a list with both sets' 6 "$(counted uprobe-multi thumb_wide,a32_function)"
	same 'an offset' 3 "$(counted uprobe switches_set+6)"
	for offset in 3 4; do
		contains "+$offset is refused" 'inside an instruction' "$(counted uprobe switches_set+$offset)"
	done

	same "a USDT with the compiler's operands" '3 4 123456789 fffffffffffffffd fffffffffffffff9 fffffffed5fa0e00' \
		"$(values usdt usdt mixed/values)"
	same 'one with markers in both sets' '6 5' "$(values usdt usdt mixed/both)"
	same 'one behind a semaphore' 3 "$(values usdt usdt mixed/guarded)"
done
same 'operands in memory' '3 ffffffffffffffec 1e 1e a 4' "$(values usdt usdt mixed/operands)"
contains 'stripped: an offset past the function is refused' 'no symbol says' "$(counted uprobe indexed+64)"

exe=/tmp/symtab
same 'a pattern with both sets' 6 "$(counted uprobe-pattern '*_hidden')"
same 'A32 code in a Thumb function' 3 "$(counted uprobe switches_set+24)"
contains 'data is refused' 'data, not an instruction' "$(counted uprobe switches_set+16)"
same "bpf_tracing.h's arguments, also through CO-RE, the PC, the caller and a pointer" '3 1 123456789 23456789 0 0 1' \
	"$(values registers uprobe thumb_wide)"
contains 'a pattern that matches a udf points to the log' "see the kernel's log" "$(counted uprobe-pattern 'thumb_*')"

start=$(($(perf probe -x $exe -D switches_set | sed 's/.*://') & ~1))
for kind in uprobe uprobe-multi; do
	same "$kind at a file offset: even, odd, and in A32 code" '3 3 3' \
		"$(counted $kind $((start + 6))) $(counted $kind $((start + 7))) $(counted $kind $((start + 24)))"
	contains 'but not in data' 'data, not an instruction' "$(counted $kind $((start + 16)))"
done

# offset FILE FUNCTION: its file offset, with the Thumb bit.
offset() { perf probe -x "$1" -D "$2" | sed 's/.*://'; }
hidden=$(offset /tmp/symtab thumb_hidden)
cp $ENTRIES/stripped/a32-only /tmp
for kind in uprobe uprobe-multi; do
	exe=/tmp/stripped
	contains "stripped: $kind in .rodata is refused" 'data, not an instruction' "$(counted $kind "$(cat $ENTRIES/stripped/rodata)")"
	contains 'and at an even offset with no symbol' 'set bit 0 for Thumb' "$(counted $kind $((hidden - 1)))"
	same 'but not at the odd one' 3 "$(counted $kind "$hidden")"
	exe=/tmp/a32-only
	same 'nor in a file that is all A32' 1 "$(counted $kind "$(offset $ENTRIES/symtab/a32-only _start)")"
done

# This program is not position-independent, and takes the function's address.
cp $ENTRIES/symtab/entries $ENTRIES/symtab/libentries.so /tmp
exe=/tmp/entries
contains 'an imported function is refused' 'try using shared library path' "$(counted uprobe lib_function)"

exe=/tmp/symtab
same "the C library's functions" 6 "$(bpf_count uprobe-multi /lib/libc.so.6:getegid,getgid $exe | cut -d' ' -f1)"
finish
