# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf's probes on a program and a shared library see every call, once.
# machines: arm ppc64le
# fails-on-stock: ppc64le
# fragments: !small !large
# timeout: 600
# shellcheck source=tests/lib/entry-lib.sh
. /mnt/entry-lib.sh
cp -r $ENTRIES/stripped $ENTRIES/unoptimised /tmp
mkdir /tmp/dwarf /tmp/symtab
for kind in dwarf symtab; do cp $ENTRIES/$kind/entries $ENTRIES/$kind/libentries.so /tmp/$kind; done

for kind in dwarf symtab stripped; do
	exe=/tmp/$kind/entries lib=/tmp/$kind/libentries.so
	check "$kind: the program" perf_probe -x $exe -- exe_function exe_function%return exe_function+0 exe_plain exe_labelled
	same 'listed as typed' 'exe_function exe_function%return exe_function exe_plain exe_labelled' "$(listed)"
	same 'every call' '15 15 15 3 3' "$(hits $exe)"

	check "$kind: the library" perf_probe -x $lib -- lib_function lib_function%return lib_interposable
	same 'one probe each, and none in the PLT' 3 "$(wc -l < uprobe_events)"
	same 'every call' '15 15 5' "$(hits $exe)"

	perf_probe -x $lib -- lib_ifunc > /dev/null
	contains "$kind: an indirect function is pointed out" 'GNU indirect function' "$(cat /tmp/said)"
	: > uprobe_events

	if has_config PPC64; then
		perf_probe -x $exe -- exe_function+4
		contains "$kind: f+4 is warned of" \
			'between the global entry (exe_function+0) and the local entry (exe_function+8)' "$(cat /tmp/said)"
		same 'and listed as typed' exe_function+4 "$(listed)"
		same 'it sees no local call' 12 "$(hits $exe)"
	elif has_thumb_uprobes; then
		check "$kind: a Thumb function" perf_probe -x $exe -- exe_thumb exe_thumb%return
		same 'every call' '3 3' "$(hits timeout 20 $exe)"
	else
		check "$kind: a Thumb function is refused" not perf_probe -x $exe -- exe_thumb
		contains 'with what the kernel lacks' 'needs the topic arm-thumb-uprobes' "$(cat /tmp/said)"
		same 'and the program is unharmed' '' "$(hits timeout 20 $exe)"
	fi
done

check 'a label does not hide the function at its address' perf_probe -x /tmp/symtab/entries -- 'exe_label*'
same 'every call' 3 "$(hits /tmp/symtab/entries)"

# With one entry, the first line has no instruction of its own.
has_config PPC64 && line=1 || line=3
check "a probe on line $line" perf_probe -x /tmp/dwarf/entries -- "exe_function:$line"
same 'every call' 15 "$(hits /tmp/dwarf/entries)"

for kind in dwarf unoptimised; do
	check "$kind: a probe with an argument" perf probe -q -x /tmp/$kind/entries -a 'exe_function n'
	same 'every call' 15 "$(hits /tmp/$kind/entries)"
	same 'has its value' 15 "$(grep -c ' n=42$' /tmp/trace)"
done

has_config PPC64 || finish
check "the C library's malloc" perf_probe -x /lib/libc.so.6 -- malloc
same 'gets one probe' 1 "$(wc -l < uprobe_events)"

# A raw offset is exact, so it is the only way to name the global entry.
global=$(printf 0x%x $(($(sed 's/.*:0x/0x/' uprobe_events) - 8)))
put uprobe_events "p:raw /lib/libc.so.6:$global"
same 'a probe at the global entry is listed by its address' "$global" "$(listed)"
finish
