# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The timeline of a real recording shows a thread that waits for the CPU, and who has it meanwhile.
# needs: host arm
# root: no
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

fixtures=tests/suites/perf-ftrace/fixtures
decode() { scripts/in-root $fixtures/pftrace.py; }
# count FILE CONDITION: of its rows.
count() { sed -E 's/-[0-9]+(\||$)/\1/g; s/\|\|/|-|/g' "$scratch/$1.rows" | awk -F'|' "$2" | wc -l; }

cp build/arm/tests/bin/crowd $fixtures/record-crowd "$scratch"
qemu/run --icount --share "$scratch" arm -- /mnt/record-crowd || { fail 'record the traces'; finish; }
for file in all.dat all.txt kernel.txt some.dat lost.dat; do
	HOME=$scratch build/host/perf ftrace report -i "$scratch/$file" --perfetto 2> /dev/null | decode > "$scratch/$file.rows"
done

# shellcheck disable=SC2016 # the fields are awk's
{
	# The writer works for 300 us, and the rest of its write takes less than 100.
	for file in all.dat all.txt kernel.txt some.dat; do
		same "$file: the reader waits for the CPU three times" 3 \
			"$(count $file '$1 $2 $5 == "statereaderR" && $4 > 300000 && $4 < 450000')"
		same 'while the writer has it' 3 "$(count $file '$1 $5 == "turnwriter" && $4 > 300000 && $4 < 600000')"
		same 'which has slept each time' 3 "$(count $file '$1 $2 $5 == "statewriterS" && $4 > 450000 && $4 < 600000')"
		same 'the reads' 3 "$(count $file '$1 $2 $6 == "slicereadervfs_read" && $4 > 300000')"
	done

	for file in all.dat some.dat; do
		same "$file: threads that have exited are in their process" 3 "$(count $file '$1 $3 == "threadcrowd"')"
		same "the scheduler's events are not among the calls" 0 "$(count $file '$6 ~ /^sched_waking/')"
	done

	at_least 'the events of -e' 3 "$(count all.dat '$6 == "hrtimer_expire_entry" && $7 ~ /function=hrtimer_wakeup/')"
	at_least 'with -a, the CPU is seen to be idle' 3 "$(count all.dat '$1 $5 == "turnidle"')"
	same 'and nothing is unknown' 0 "$(count all.dat '/not traced|lost/')"
	same 'without it, no other task is said to run' 0 \
		"$(count some.dat '$1 == "turn" && $5 !~ /^(crowd|reader|writer|\(not traced\))$/')"
	at_least 'lost events are marked' 1 "$(count lost.dat '$2 == "CPU 0: lost events" && $4 > 0')"
	same 'and no task is said to run meanwhile' \
		"$(awk -F'|' '$2 == "CPU 0: lost events" { print $3, $4 }' "$scratch/lost.dat.rows")" \
		"$(awk -F'|' '$1 == "turn" && $5 ~ /events lost/ && $4 > 0 { print $3, $4 }' "$scratch/lost.dat.rows")"
}
same "the guest's perf makes the same timeline" "$(cat "$scratch/all.dat.rows")" "$(decode < "$scratch/guest.pftrace")"
finish
