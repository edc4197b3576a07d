# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Records in BPF ring buffers, records that hold the kernel's structs, and the program's stack.
# machines: arm ppc64le
# fragments: btf !thumb2
# shellcheck source=tests/suites/perf-bpf-output/fixtures/lib.sh
. /mnt/bpf-output/lib.sh

# The first marks are another task's, and more than a ring buffer holds, or the one for unwanted records.
mkfifo go ready
(read -r _ < go; for _ in 1 2 3 4; do $MARKS 5000; sleep 1; done; echo > ready) &
record rings -- sh -c "echo > go; read -r _ < ready; $MARKS 1"
same 'nothing is said' '' "$(grep 'libbpf\|bpf.o' said)"
same 'every way to send a record' "$(cat $OBJECTS/rings.expected)" "$(records)"
perf data convert --to-json json 2> /dev/null
contains 'one with no type has its exact size' '"raw": "020a14"' "$(cat json)"

date -s @1000000000 > /dev/null
record ring -k realtime --sample-cpu -- sh -c "echo \$\$ > pid; exec taskset 2 $MARKS 1"
same 'a record has its task and CPU' "marks $(cat pid)/$(cat pid) [001]" "$(perf script -F comm,pid,tid,cpu | squeezed)"
time=$(perf script -F time | squeezed)
check 'its time by the clock that was asked for' [ $((${time%.*} >= 1000000000 && ${time%.*} <= $(date +%s))) = 1 ]
record ring -g -e syscalls:sys_exit_getsid -- $MARKS 2
same 'and its place among other events' 'tasks: syscalls:sys_exit_getsid: tasks: syscalls:sys_exit_getsid:' \
	"$(perf script -F event | xargs)"

for option in -z --threads --per-thread --overwrite; do
	record ring $option -- $MARKS 3
	same "$option" 3 "$(records | grep -c RUNNING)"
	rm -r perf.data*
done

record ring -- sh -c "kill -STOP \$PPID; $MARKS 5000; kill -CONT \$PPID"
lost=$(sed -n 's/.*: \([0-9]*\) records of map tasks were lost.*/\1/p' said)
at_least 'lost records are counted' 1 "$lost"
same 'exactly' 5000 $(($(records | grep -c RUNNING) + lost))
contains 'by perf script too' "$lost records were lost while recording" "$(cat said)"
at_least 'and it holds as many as were declared' $((16384 / 24)) $((5000 - lost))

perf record -q -N -o - --bpf-object $OBJECTS/ring.bpf.o -- \
	sh -c "$MARKS 1; for i in \$(seq 600); do grep -q pid= live && touch seen && break; sleep 0.1; done" |
	perf script -i - -F event,bpf-output > live
check 'a pipe is live' [ -e seen ]

record layouts -- $MARKS 1
same "only a struct that may be the program's own is in doubt" 'timezone' \
	"$(sed -n 's/.*lays out \(.*\) differently.*/\1/p' said)"
same "the kernel's structs are read where libbpf stored them" \
	'events: first=1 limits=[{rlim_cur=1024 rlim_max=4096},{rlim_cur=2 rlim_max=3}] list={node_list={prev=0x10 next=0x20}} callback={func=0x30} users={counter=-4} zone={tz_dsttime=5 tz_minuteswest=6} last=7
tagged: rlimit: rlim_cur=8 rlim_max=9
ring: rlim_cur=10 rlim_max=11' "$(records)"
check 'a store beyond the struct is refused' not record outgrown -- $MARKS 1
contains 'by name' "member rlim_max beyond the end of the object's struct rlimit" "$(cat said)"

record strides -- $MARKS 1
contains 'a variable index is in doubt' 'the elements of new_utsname.sysname have another size' "$(cat said)"
contains 'so is an indexed pointer' 'rlimit has another size in this kernel. An array of it' "$(cat said)"
same 'and a struct that lost a member, but not a namesake' 'timezone' \
	"$(sed -n 's/.*lays out \(.*\) differently.*/\1/p' said)"
check 'a store through an indexed pointer is refused' not record stepped -- $MARKS 1
contains 'by name' 'rlimit has another size in this kernel, so storing' "$(cat said)"

# Not every JIT has calls, and the interpreter takes no tail call from one. Nor does
# PowerPC's JIT in the older bases.
objects='backwards backwards-calls'
[ "$(uname -m)" != ppc64le ] || on_base 6.12 || on_base 6.18 || objects="$objects backwards-tail-call"
for object in $objects; do
	rm -f perf.data
	record "$object" -- $MARKS 1
	same "$object: perf's code keeps clear of the program's buffer" \
		'2 texts: letters="gfedcbahgfedcbahgfedcbahgfedcbahgfedcbahgfedcbahgfedcbahgfedcba"' "$(records | runs)"
done
finish
