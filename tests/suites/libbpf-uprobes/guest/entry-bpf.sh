# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A BPF program that libbpf attaches by name sees every call, and is told its
# cookie and its function.
# machines: arm ppc64le
# fails-on-stock: ppc64le
# topics: ppc64le-entry arm-args
# power8: too
# fragments: !small !large
# timeout: 600
# shellcheck source=tests/lib/entry-lib.sh
. /mnt/entry-lib.sh
load entries
load entry_calls

for function in si_meminfo mod_function; do
	address=$(address_of $function)
	same "kprobe on $function" "15 1234 $address" "$(bpf_count kprobe $function /tmp/kernel-calls)"
	contains 'and on its return' '15 1234 ' "$(bpf_count kprobe%return $function /tmp/kernel-calls)"

	if has_config DYNAMIC_FTRACE_WITH_DIRECT_CALLS && has_config DEBUG_INFO_BTF && [ $function = si_meminfo ]; then
		for kind in fentry fexit; do
			contains "$kind on $function" '15 1234 ' "$(bpf_count $kind $function /tmp/kernel-calls)"
		done
	fi

	has_config FPROBE || continue
	site=$(awk -v name=$function '$2 == name { print $1; exit }' available_filter_functions_addrs)
	# A pointer to a Thumb function is odd.
	has_config THUMB2_KERNEL && site=$(printf %x $((0x$site + 1)))
	for place in $function "0x$address" "0x$site"; do
		for kind in kprobe-multi kprobe-multi%return; do
			same "$kind on $place" "15 1234 $address" "$(bpf_count $kind "$place" /tmp/kernel-calls)"
		done
	done
done

# uprobe_hits KIND PLACE: the number of hits, after anything that libbpf says.
uprobe_hits() { bpf_count "$1" "$2" "$exe" 2>&1 | sed '$s/^\([0-9]*\) .*/\1/' | xargs -0 printf %s; }

for build in symtab stripped; do
	mkdir /tmp/$build
	cp $ENTRIES/$build/entries $ENTRIES/$build/libentries.so /tmp/$build
	exe=/tmp/$build/entries lib=/tmp/$build/libentries.so
	for kind in uprobe uprobe-multi uprobe-pattern; do
		for place in "$exe:exe_function" "$lib:lib_function"; do
			same "$kind on $place, and on its return" '15 15' \
				"$(uprobe_hits "$kind" "$place") $(uprobe_hits "$kind%return" "$place")"
		done
		contains "$kind on an indirect function says so" 'GNU indirect function' "$(uprobe_hits "$kind" "$lib:lib_ifunc")"
	done
done

for kind in uprobe-multi uprobe-pattern; do
	contains "$kind does not take an imported function" 'attach: No such file' "$(uprobe_hits $kind "$exe:lib_function")"
done
contains 'each place has its own 64-bit cookie' "18 $((1 << 32 | 1234)) " \
	"$(bpf_count uprobe-multi "$exe:exe_plain,exe_function" "$exe")"

if has_config PPC64; then
	same 'an offset counts from the symbol' 15 "$(uprobe_hits uprobe "$exe:exe_function+8")"
	said=$(uprobe_hits uprobe "$exe:exe_function+4")
	contains 'f+4 is warned of' 'between the global entry (+0) and the local entry (+8)' "$said"
	same 'since it sees no local call' 12 "$(echo "$said" | tail -n 1)"
	contains 'a return probe there is refused' 'attach: Invalid argument' "$(uprobe_hits uprobe%return "$exe:exe_function+4")"
elif has_thumb_uprobes; then
	same 'a Thumb function' 3 "$(uprobe_hits uprobe "$exe:exe_thumb")"
else
	for kind in uprobe uprobe-multi; do
		contains "$kind on a Thumb function says what the kernel lacks" 'needs the topic arm-thumb-uprobes' \
			"$(uprobe_hits $kind "$exe:exe_thumb")"
	done
fi
finish
