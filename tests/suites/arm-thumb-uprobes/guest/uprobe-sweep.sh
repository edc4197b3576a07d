# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A uprobe on any instruction, Thumb or A32, counts right or is refused with a reason, and
# the program computes what it does without probes.
# machines: arm
# matrix-on: arm-thumb2
# fails-on-stock: arm
# shellcheck source=tests/suites/arm-thumb-uprobes/uprobe-lib.sh
. /mnt/uprobe-lib.sh

# sweep WHAT AWK-CONDITION: probe those of the program's instructions at once.
sweep() {
	"$program" list | awk "$2" > /tmp/places
	dmesg -c > /dev/null
	same "$1: what is refused" "$(awk '$2 < 0' /tmp/places)" "$(probe_all "$program" < /tmp/places)"
	same "$1: each with a reason" "$(awk '$2 < 0' /tmp/places | wc -l)" "$(dmesg | grep -c 'cannot probe sweep-.* at 0x.*: .')"
	put events/u/enable 1
	same "$1: the result" "$wanted" "$(timeout -s KILL 30 "$program" once 2>&1)"
	awk '$2 >= 0' /tmp/places > /tmp/accepted
	same "$1: the counts of $(wc -l < /tmp/accepted) probes" '' \
		"$(awk '{ print $NF }' uprobe_profile | paste - /tmp/accepted | awk '$1 != $3 { print "got", $0 }')"
	put events/u/enable 0
	same "$1: the result afterwards" "$wanted" "$("$program" once 2>&1)"
	remove_probes
}

for set in thumb arm; do
	program=/tmp/u/sweep-$set
	wanted=$("$program" once) || fail "$set: run the program"
	at_least "$set: instructions" 50 "$("$program" list | wc -l)"
	sweep "$set, all" 1
	sweep "$set, odd ones" 'NR % 2'
	sweep "$set, even ones" 'NR % 2 == 0'
done

: > error_log
"$program" list | awk '$3 == "svc"' | probe_all "$program" > /dev/null
contains 'error_log says where to look' "cannot be probed, see dmesg" "$(cat error_log)"

# The file gets other text between the event's making and its use.
cp "$program" /tmp/changed
"$program" list | head -n 1 > /tmp/places
probe_all /tmp/changed < /tmp/places
printf '\0\0\0\357' | dd of=/tmp/changed bs=1 seek=$(($(cut -d' ' -f1 /tmp/places))) conv=notrunc 2> /dev/null
check 'an instruction is checked again when its event is enabled' not sh -c 'echo 1 > events/u/enable' 2> /dev/null
finish
