# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf record --bpf-object and perf script, with every kind of data and of target.
# machines: arm ppc64le
# fragments: btf !thumb2
# shellcheck source=tests/suites/perf-bpf-output/fixtures/lib.sh
. /mnt/bpf-output/lib.sh
task='tasks: pid=412 name="sh" state=RUNNING'

same "perf's own tests of the printer" 5 "$(perf test -F 'its BTF type' 2>&1 | grep -c ': Ok')"

record types -- $MARKS 1
same 'every kind of data' "$(cat $OBJECTS/types.expected)" "$(records)"

same 'and -F bpf-output says nothing' '' "$(perf script -F comm,bpf-output 2>&1 > /dev/null)"

record atomic-members -- $MARKS 1
same 'members that are _Atomic' 'members: count=-1 total=4294967296 named=-3 grid=[[1,2],[3,4]] state=BUSY pointer=0x10 flag=true inner=200 pair={low=-2 high=5}' \
	"$(grep 'libbpf\|bpf.o' said; records)"

record padded -- $MARKS 1
contains "a struct's own padding is in doubt too" '<the last 11 may be padding>' "$(records)"

record flood -g -e $MARK -- $MARKS 3
same 'beside a tracepoint' "3 $MARK:
3 tasks:" "$(perf script -F event | sort | squeezed | sort | runs)"
contains 'with a word on the return value' 'only when program on_mark returns non-zero' "$(cat said)"
# The chain starts in the caller of the function that takes it, which some kernels have inline.
grep -qw perf_call_bpf_enter /proc/kallsyms && top=perf_syscall_enter || top=syscall_trace_enter
same 'with call graphs' 3 "$(perf script -F trace: -F sw:ip,sym 2> /dev/null |
	awk -v RS= -v top="$top" '$0 ~ top ".*getsid" { n++ } END { print n }')"

record flood --bpf-object $OBJECTS/large.bpf.o -- $MARKS 2
same 'two objects with a map of one name' "2 large:$task
2 $task" "$(records | sort | runs)"

record flood -a -F 99 -e cpu-clock -- $MARKS 5
same '-a, beside a timer' 5 "$(records | grep -c "^$task")"
record flood -C 1 -- sh -c "taskset 1 $MARKS 2; taskset 2 $MARKS 5"
same '-C' "5 $task" "$(records | runs)"
record flood --per-thread -- sh -c "taskset 1 $MARKS 2; taskset 2 $MARKS 5"
same 'every CPU, even with --per-thread' '7 marks' "$(perf script -F comm | runs)"
record flood -D -1 -- $MARKS 5
same 'nothing while disabled' '' "$(records)"

# Only a live pipe lets the command see its own record and end.
perf record -q -N -o - --bpf-object $OBJECTS/large.bpf.o -- \
	sh -c "$MARKS 1; for i in \$(seq 600); do grep -q pid= live && touch seen && break; sleep 0.1; done" |
	perf script -i - -F event,bpf-output > live 2> said
check 'a pipe is live' [ -e seen ]
same 'and takes more than 64 KiB of BTF' "$task" "$(squeezed < live)"

mkfifo go control ack
sh -c "read -r _ < go; $MARKS 4" &
target=$!
record flood -p $target --control fifo:control,ack &
echo ping > control
head -c 1 ack > /dev/null
same "the program, and the eight that follow tasks, are compiled by the JIT" 9 "$(cat /proc/[0-9]*/fdinfo/* 2> /dev/null | grep -c 'prog_jited:.1')"
echo > go
wait
same '-p ends with its process' "4 $task" "$(records | runs)"
finish
