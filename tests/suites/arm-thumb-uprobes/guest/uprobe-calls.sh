# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Entry and return probes on Thumb and A32 functions: their values, callers of the other
# set, tail calls, longjmp(), fork(), signals and exceptions.
# machines: arm
# fails-on-stock: arm
# shellcheck source=tests/suites/arm-thumb-uprobes/uprobe-lib.sh
. /mnt/uprobe-lib.sh
install_extras
put tracing_on 1

# run CASE RESULT EVENTS
run() {
	: > trace
	same "$set, $1: the result" "$2" "$(timeout -s KILL 20 "$program" "$1" 2>&1)"
	same "$set, $1: the events" "$3" "$(events)"
}

for set in thumb arm; do
	program=/tmp/u/calls-$set
	probe p "$program" scale
	"$program" simple > /dev/null
	same "$set: a function that begins with a floating-point instruction" 100 "$(grep -c p_scale trace)"
	remove_probes

	probe p "$program" add a=%r0:s32 b=%r1:s32 "c=@+$(offset_of "$program" constant):x32"
	# shellcheck disable=SC2016 # the kernel's variable
	probe r "$program" add 'sum=$retval:s32'
	for name in tail moves_pc thrower catcher forker handler raiser switcher; do probe r "$program" $name; done
	probe p "$program" load_pair

	run simple 463 'p_add r_add p_add r_add p_add r_add r_tail r_moves_pc'
	same "$set: the values" 'a=10 b=1 c=0x5eed sum=11 a=20 b=2 c=0x5eed sum=22 a=30 b=5 c=0x5eed sum=35' \
		"$(sed -n 's/.*_add: ([^)]*) //p' trace | xargs)"
	same "$set: no address has bit 0 set" '' "$(grep -E '0x[0-9a-f]*[13579bdf]( <-|\))' trace)"
	run longjmp 114 'r_catcher r_thrower r_catcher r_catcher'
	run longjmps 0 r_thrower
	run coroutine 100 'p_add r_add r_switcher p_add r_add'
	run signal 110 'p_add r_add r_handler r_raiser'
	run trap 4 ''

	: > trace
	same "$set, fork: the child's status" 1280 "$("$program" fork)"
	same "$set, fork: both return" 'p_add r_add r_forker r_forker' "$(events | xargs -n 1 | sort | xargs)"

	put /proc/cpu/alignment 4
	run misaligned 7 p_load_pair
	put /proc/cpu/alignment 2
	remove_probes

	program=/tmp/u/throws-$set
	probe p "$program" passer
	probe p "$program" thrower
	: > trace
	same "$set: an exception passes entry probes" 'cleaned caught 1 p_passer p_thrower' "$("$program" 2>&1) $(events)"
	remove_probes
done

# What an old tool does with a Thumb symbol.
program=/tmp/u/calls-thumb set='an A32 probe in Thumb code'
awk '$1 ~ /^(add|tail|from_thumb|scale|moves_pc)$/ { print $2 }' $program.offsets | while read -r offset; do
	[ $((offset & 2)) != 0 ] || echo $((offset - 1))
done | probe_all $program > /dev/null
put events/u/enable 1
run simple 463 ''
contains "$set is reported" 'has the other instruction set' "$(dmesg)"
echo "p:u/over $program:$(($(sed -n '1s/.*://p' uprobe_events) + 3))" >> uprobe_events
contains 'no Thumb probe can go over its breakpoint' 'busy' "$(env echo 1 2>&1 > events/u/over/enable)"
finish
