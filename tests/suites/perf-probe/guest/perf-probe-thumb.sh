# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # perf's and the kernel's variables
# perf's probes in a program of Thumb and A32 code see every call, with the right
# values, and leave its results alone. host/probe-thumb has what perf refuses.
# machines: arm
# fails-on-stock: arm
# topics: arm-args arm-thumb-uprobes
# fragments: !small !large
# matrix-on: arm-thumb2
# shellcheck source=tests/lib/entry-lib.sh
. /mnt/entry-lib.sh
export HOME=/tmp
cp $ENTRIES/dwarf/mixed /tmp/mixed
cp $ENTRIES/stripped/mixed /tmp/stripped

# fields EVENT: each different set of values that it recorded.
fields() { sed -n "s/.* $1: ([^)]*) *//p" /tmp/trace | sort -u | xargs; }

check 'stripped: functions' perf_probe -x /tmp/stripped -- thumb_wide thumb_wide%return a32_function switches_set+6
same 'listed as typed' 'thumb_wide thumb_wide%return a32_function switches_set+6' "$(listed)"
same 'every call' '3 3 3 3' "$(hits /tmp/stripped)"

check 'a wildcard that matches a udf' perf_probe -x /tmp/stripped -- 'thumb_*'
contains 'leaves that out' 'Skipped thumb_trap' "$(cat /tmp/said)"
same 'and has the other' 3 "$(hits /tmp/stripped)"
check 'one that matches nothing else fails' not perf probe -q -x /tmp/stripped -a 'thumb_tr*'

check 'PLT stubs' perf_probe -x /tmp/stripped -- getppid getuid getgid getegid
same 'each sees its own calls' '3 1 2 4' "$(hits /tmp/stripped)"

perf buildid-cache --add /tmp/stripped
check 'SDT events' perf probe -q -x /tmp/stripped -a %sdt_mixed:values -a %sdt_mixed:both -a %sdt_mixed:guarded \
	-a %sdt_mixed:operands -a %sdt_mixed:uneven
same 'every marker, in both sets and behind a semaphore' '3 6 3 3 6' "$(hits /tmp/stripped)"
same "the compiler's operands" 'arg1=4 arg2=4886718345 arg3=-3 arg4=-7 arg5=-5000000000' "$(fields values)"
same 'in both sets' 'arg1=4 arg1=5' "$(fields both)"
same 'operands in memory' 'arg3=30 arg4=10 arg5=4' "$(fields operands)"

# address FUNCTION: its offset, which is the same in both programs.
address() { perf probe -x /tmp/mixed -D "$1" | sed 's/.*://'; }
hidden=$(address thumb_hidden)
check 'odd addresses' perf_probe -x /tmp/stripped -- "$hidden" "$(address resolver)"
same "listed as typed, or by an indirect function's symbol" "$hidden indirect" "$(listed)"
contains 'every call' '3 ' "$(hits /tmp/stripped)"

check "the C library's functions" perf_probe -x /lib/libc.so.6 -- getegid getegid%return
put events/probe_libc/filter 'comm == "stripped"'
same 'every call' '4 4' "$(hits /tmp/stripped)"

check 'with DWARF' perf probe -q -x /tmp/mixed -a 'e1=thumb_wide before wide' -a 'e2=thumb_wide%return $retval' \
	-a 'e3=thumb_wide:4 stacked' -a 'e4=inlined amount' -a 'e5=*_hidden' -a e6=switches_set+24
contains 'listed as typed' 'thumb_wide thumb_wide%return' "$(listed)"
same 'every call' '3 3 3 6 6 3' "$(hits /tmp/mixed)"
same 'arguments' 'before=1 wide=4886718345' "$(fields e1)"
same 'a result' 'arg1=0x123456790' "$(fields e2__return)"
same 'a variable on the stack' 'stacked=7' "$(fields e3)"
same 'an inlined function, in both sets' 'amount=1 amount=2' "$(fields e4)"

check 'a probe for the cache' perf probe -q --cache -x /tmp/mixed -a kept=thumb_wide
: > uprobe_events
check 'is found there' perf probe -q -x /tmp/mixed -a %kept
same 'every call' 3 "$(hits /tmp/mixed)"

# As far as perf can tell, this is a kernel that has no pairs.
grep -v second-word README > /tmp/README
mount --bind /tmp/README README
contains 'a marker does without an argument that the kernel cannot fetch' 'arg2 of sdt_mixed:values is left out' \
	"$(perf probe -x /tmp/stripped -a %sdt_mixed:values 2>&1)"
hits /tmp/stripped > /dev/null
same 'and has the rest' 'arg1=4 arg3=-3 arg4=-7' "$(fields values)"
finish
