# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The host's perf, given another machine's binary, defines the probes that
# objdump and addr2line say it should.
# needs: host ppc64le arm
# fails-on-stock: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
export HOME=$scratch

# defined FILE PROBE: the link-time addresses of the probes that perf would add.
defined() {
	local bias offset
	bias=$(readelf -Wl "$1" | awk '$1 == "LOAD" && / E / { print $3 " - " $2 }')
	for offset in $("$PERF" probe -x "$1" -D "$2" 2> "$scratch/said" | sed 's/.*:0x/0x/'); do
		printf '%x\n' $((offset + bias))
	done | xargs
}

# instruction FILE FUNCTION N: the address of its Nth instruction.
instruction() { "${CROSS}objdump" --disassemble="$2" "$1" | sed -n 's/^ *\([0-9a-f]*\):\t.*/\1/p' | sed -n "$3p"; }

load_target ppc64le
built=$OUT/tests/entries
for kind in dwarf symtab stripped; do
	for place in entries:exe_function entries:exe_labelled libentries.so:lib_function; do
		file=$built/$kind/${place%:*} function=${place#*:}
		for suffix in '' %return +0; do
			same "$kind: $function$suffix is at the local entry" \
				"$(instruction "$file" "$function" 3)" "$(defined "$file" "$function$suffix")"
		done
		for n in 1 2 3; do
			same "$kind: $function+$((n * 4)) is where objdump has it" \
				"$(instruction "$file" "$function" $((n + 1)))" "$(defined "$file" "$function+$((n * 4))")"
			same 'with a warning only before the local entry' $((n == 1)) "$(grep -c 'Local calls will miss' "$scratch/said")"
		done
	done
	file=$built/$kind/entries
	same "$kind: a function with one entry" "$(instruction "$file" exe_plain 1)" "$(defined "$file" exe_plain)"
done

file=$built/unoptimised/entries
declared=$(grep -n '^int exe_function' tests/lib/entries/main.c | cut -d: -f1)
for n in 1 2 3 4; do
	address=$(defined "$file" exe_function:$n)
	contains "exe_function:$n agrees with addr2line" "main.c:$((declared + n))" "$("${CROSS}addr2line" -e "$file" "0x$address")"
	check 'and is not before the local entry' [ $((0x$address)) -ge $((0x$(instruction "$file" exe_function 3))) ]
done

# kernel KIND PROBE
kernel() { "$PERF" probe -k "$built/$1/vmlinux" -D "$2" | cut -d' ' -f2; }
# entries NAME: the local entry of each function of that name, from the start of the text.
entries() {
	local text address entry
	text=$("${CROSS}nm" "$built/symtab/vmlinux" | awk '$3 == "_stext" { print $1 }')
	grep "^$1 " "$built/functions" | while read -r _ address _ entry; do
		echo "_stext+$((0x$address - 0x$text + entry))"
	done
}
for kind in dwarf symtab; do
	for suffix in '' %return; do
		same "$kind: vfs_read$suffix goes by name" vfs_read+8 "$(kernel $kind "vfs_read$suffix")"
		# DWARF has no address for one of the two that have the second name.
		for name in init_once device_create_release; do
			same "$kind: each $name$suffix goes by address" "$(entries $name | sort)" \
				"$(kernel $kind "$name$suffix" | sort)"
		done
	done
done
at_least 'functions with those names' 4 "$({ entries init_once; entries device_create_release; } | wc -l)"
contains 'several probes on it go by name' 'vfs_write+8' \
	"$("$PERF" probe -k "$built/symtab/vmlinux" -D vfs_read -D vfs_write 2>&1)"

# compiled OPTION...: a short function, and one with an alias, as the file $file.
compiled() {
	file=$scratch/$TARGET
	"${CROSS}gcc" -g -nostdlib -static -e before "$@" -o "$file" tests/lib/entries/neighbours.c
}

compiled -O2 -mbig-endian -mabi=elfv1 -mcall-aixdesc
same "ELFv1: a function is not taken for the short one before it" \
	"$(readelf -wi "$file" | awk '/DW_AT_name.* after$/ { found = 1 } found && /DW_AT_low_pc/ { print substr($NF, 3); exit }')" \
	"$(defined "$file" after)"

load_target arm
for name in setup_arch start_kernel; do
	same "$name, in ARM's init text" "$name+0" "$("$PERF" probe -k "$OUT/vmlinux" -D $name | cut -d' ' -f2)"
done

compiled -O0 -marm -fpatchable-function-entry=2
for function in after alias; do
	same "a patchable entry: $function is at its symbol" "$(instruction "$file" after 1)" "$(defined "$file" $function)"
	same "and $function+12 counts from there" "$(instruction "$file" after 4)" "$(defined "$file" $function+12)"
done
contains 'as --vars does' '@<after+12>' "$("$PERF" probe -x "$file" -V after+12)"
finish
