# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # perf's variables
# The host's perf gives a uprobe in an ARM program the instruction set that objdump
# shows there, and refuses what is not an instruction.
# needs: host
# fails-on-stock: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
export HOME=$scratch
load_target arm
sources=(-I"$TREE/tools/testing/selftests/bpf" "$TOP"/tests/lib/entries/mixed{.c,-sets.S})
cd "$scratch" || exit

# Each has a build ID of its own, so that perf does not find one's symbols for another.
gcc_build() { "${CROSS}gcc" -O2 -g -mthumb -fno-ipa-sra -fno-ipa-cp -Wl,--build-id=uuid -o "$@" "${sources[@]}"; }
gcc_build dwarf -rdynamic
gcc_build fixed -no-pie
gcc_build long-plt -rdynamic -Wl,--long-plt
gcc_build stripped.full -rdynamic
gcc_build separate.full
clang --target="${CROSS%-}" -O2 -g -mthumb -fuse-ld=lld -rdynamic -Wl,--build-id=uuid -o lld "${sources[@]}"
"${CROSS}strip" -o stripped stripped.full
"${CROSS}objcopy" --only-keep-debug separate.full separate.debug
"${CROSS}objcopy" --strip-all --add-gnu-debuglink=separate.debug separate.full separate

# definition FILE PROBE: what follows the file's name in each probe. What perf says is left in "said".
definition() { "$PERF" probe -x "$scratch/$1" -D "$2" 2> said | sed 's/^[^ ]* [^:]*://'; }
places() { definition "$@" | sed 's/[ (].*//' | sort | xargs; }

# code FILE [FUNCTION]: "offset text" for each line of a disassembly, with the Thumb bit. Data is left out.
code() {
	local full=$1
	[ ! -e "$1.full" ] || full=$1.full
	"${CROSS}objdump" -F -z "--disassemble${2:+=$2}" "$full" | perl -ne '
		$bias = hex($1) - hex($2) if /^(\w+) <.*\(File Offset: (\w+)\):/;
		printf "%#x %s\n", hex($1) - $bias + (length($2) == 4), $3 if /^ *(\w+):\t(\w+)[^\t]*\t([a-z].*)/'
}
instructions() { code "$@" | cut -d' ' -f1; }
entry() { instructions "$@" | head -n 1; }

for file in dwarf fixed separate stripped lld; do
	for function in thumb_wide a32_function; do
		same "$file: $function and its return" "$(entry $file $function) $(entry $file $function)" \
			"$(places $file $function) $(places $file $function%return)"
		same 'with nothing said' '' "$(cat said)"
	done
done
same 'a wildcard' "$({ entry dwarf thumb_hidden; entry dwarf a32_hidden; } | sort | xargs)" "$(places dwarf '*_hidden')"

# sweep FILE FUNCTION FORM SIZE: the probes that perf accepts at each halfword of a function.
sweep() {
	local start=$(($(entry "$1" "$2") & ~1)) offset
	for ((offset = 0; offset < $4; offset += 2)); do
		if [ "$3" = name ]; then places "$1" "$2+$offset"; else places "$1" "$(printf %#x $((start + offset)))"; fi
	done | xargs
}
for way in dwarf:name fixed:address separate:name lld:address; do
	same "$way: each instruction of a function with both sets and data, and nothing else" \
		"$(instructions "${way%:*}" switches_set | xargs)" "$(sweep "${way%:*}" switches_set "${way#*:}" 32)"
done

# refusal FILE PROBE WHY
refusal() { refused "$1: $2 is refused" "$3" "$PERF" probe -x "$scratch/$1" -D "$2"; }
refusal dwarf switches_set+4 'inside an instruction'
refusal dwarf switches_set+1 'inside an instruction'
refusal dwarf switches_set+26 'inside an instruction'
refusal dwarf switches_set+16 'data, not an instruction'
refusal dwarf 0x10 'data, not an instruction'
refusal dwarf "$(printf %#x $(($(entry dwarf a32_function) + 1)))" 'A32 code, but an odd address'
same 'an odd address in Thumb code' "$(entry dwarf thumb_wide)" "$(places dwarf "$(entry dwarf thumb_wide)")"

same 'stripped: the instructions before any data' "$(instructions stripped switches_set | head -n 5 | xargs)" \
	"$(sweep stripped switches_set name 14)"
contains 'with a warning' 'no mapping symbols' "$(cat said)"
refusal stripped switches_set+4 'inside an instruction'
hidden=$(entry stripped thumb_hidden)
refusal stripped "$(printf %#x $((hidden - 1)))" 'No symbol says'
refusal stripped "$(entry stripped a32_hidden)" 'No symbol says'
same 'stripped: an odd address needs no symbol' "$hidden" "$(places stripped "$hidden")"
# _start has no size, so perf's own symbol for it runs on over this A32 function.
refusal stripped "$(entry stripped call_weak_fn)" 'No symbol says'

# among WHAT COUNT PLACES INSTRUCTIONS
among() { same "$1" "$2" "$(tr ' ' '\n' <<< "$3" | grep -cxFf <(echo "$4"))"; }
for file in dwarf separate; do
	among "$file: a line" 1 "$(places $file thumb_wide:4)" "$(instructions $file thumb_wide)"
	among "$file: an inlined function, in Thumb code" 1 "$(places $file inlined)" "$(instructions $file thumb_wide)"
	among 'and in A32 code' 1 "$(places $file inlined)" "$(instructions $file a32_function)"
	same "$file: arguments" "$(entry $file thumb_wide) before=%r0:s32 wide=[%r2,%r3]:s64" "$(definition $file 'thumb_wide before wide')"
	contains 'and a result' '[%r0,%r1]:x64' "$(definition $file 'thumb_wide%return $retval')"
done

# stub FILE FUNCTION: the first A32 instruction of its PLT stub.
stub() {
	local n
	n=$(readelf -Wr "$1" | awk -v name="$2@" '/R_ARM_JUMP_SLOT/ && ++n && index($5, name) == 1 { print n }')
	code "$1" | awk '$2 == "add" && $3 $4 == "ip,pc," { print $1 }' | sed -n "${n}p"
}
for file in dwarf long-plt lld; do
	"${CROSS}strip" -R .note.gnu.build-id -o $file-plt $file
	for function in getppid getgid abort; do
		same "$file: the PLT stub of $function" "$(stub $file $function)" "$(places $file-plt $function)"
	done
done
check 'one of which has a Thumb entry' grep -q 'bx.pc' <(code dwarf getppid@plt)

markers() { code "$1" "$2" | awk '$2 == "nop" { print $1 }'; }
for file in dwarf fixed stripped lld; do
	"$PERF" buildid-cache --add "$scratch/$file"
	among "$file: an SDT event's marker in Thumb code" 1 "$(places $file %sdt_mixed:both)" "$(markers $file thumb_hidden)"
	among 'and the one in A32 code' 1 "$(places $file %sdt_mixed:both)" "$(markers $file a32_hidden)"
	same "$file: operands, less those with an index" \
		"$(markers $file indexed | head -n 1) arg3=+0(%ip):s16 arg4=-4(%ip):s16 arg5=%r2:u32" "$(definition $file %sdt_mixed:operands)"
done
contains 'constants' 'arg4=\0xfffffff9:s32 arg5=[\0xd5fa0e00,\0xfffffffe]:s64' "$(definition dwarf %sdt_mixed:values)"
same 'only the arguments that every marker has' 'arg2=%r2:s32 arg2=%r1:s32' "$(definition dwarf %sdt_mixed:uneven | cut -d' ' -f2- | xargs)"
contains 'with a warning' 'arg1 of sdt_mixed:uneven is left out' "$(cat said)"

# An older perf cached wrong offsets for such a file. This one is an instruction, but no marker.
right=$(places lld %sdt_mixed:values)
sed -i "/^p:sdt_mixed.values /s/:0x[0-9a-f]*/:$(printf %#x $(($(entry lld thumb_wide) - 1)))/" ".debug$scratch"/lld/*/probes
refusal lld %sdt_mixed:values 'perf buildid-cache --purge'
"$PERF" buildid-cache --purge "$scratch/lld"
"$PERF" buildid-cache --add "$scratch/lld"
same 'and that advice works' "$right" "$(places lld %sdt_mixed:values)"

"${CROSS}gcc" -O2 -g -mthumb -fno-inline -shared -fPIC -o library "$TOP/tests/lib/entries/lib.c"
same 'a function in a library' "$(entry library lib_function)" "$(places library lib_function)"
places library lib_ifunc > /dev/null
contains 'an indirect function is pointed out' 'GNU indirect function' "$(cat said)"

for order in be8 be32; do
	[ $order = be8 ] && flags=(-mbe8) || flags=(-mbe32)
	"${CROSS}gcc" -mbig-endian "${flags[@]}" -nostdlib -shared -Wl,--defsym=_.stapsdt.base=0 -o $order "$TOP/tests/lib/entries/mixed-sets.S"
	same "$order: each instruction" "$(instructions $order switches_set | xargs)" "$(sweep $order switches_set name 32)"
done
finish
