# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# For the tests of where probes land. Each function that they probe is called 3
# times locally, 5 times from another binary and 7 times through a pointer.

# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh
ENTRIES=/mnt/entries

# A command that makes those calls to si_meminfo() and to the module's functions.
cat > /tmp/kernel-calls <<'SCRIPT'
#!/bin/sh
echo call > /sys/module/entry_calls/parameters/run
for _ in 1 2 3; do read -r _ < /proc/meminfo; done
SCRIPT
chmod +x /tmp/kernel-calls

address_of() { awk -v name="$1" '$3 == name { print $1; exit }' /proc/kallsyms; }

# Whether si_meminfo() and the module's functions have a separate local entry.
has_toc() { has_config PPC64 && ! has_config PPC_KERNEL_PCREL; }

# hits COMMAND...: run it, print each dynamic event's count in the order in which
# they were made, and remove them.
hits() {
	local event events
	events=$(sed 's/^[^:]*:\([^ ]*\).*/\1/' dynamic_events | awk '!seen[$0]++')
	: > trace
	for event in $events; do put "events/$event/enable" 1; done
	echo 1 > tracing_on
	"$@" || echo "it failed with $?:"
	echo 0 > tracing_on
	for event in $events; do
		grep -c " ${event#*/}: " trace
		put "events/$event/enable" 0
	done | xargs
	cp trace /tmp/trace
	: > dynamic_events
}

# perf_probe OPTION... -- PROBE...: add them as the events e1, e2 and so on. What
# perf says is left in /tmp/said.
perf_probe() {
	local options='' probes='' n=0 probe
	while [ "$1" != -- ]; do options="$options $1"; shift; done
	shift
	for probe; do probes="$probes -a e$((n += 1))=$probe"; done
	# shellcheck disable=SC2086 # lists
	perf probe $options $probes > /tmp/said 2>&1 || { sed 's/^/perf: /' /tmp/said; false; }
}

# listed OPTION...: the places that "perf probe -l" shows, less their files.
listed() { perf probe "$@" -l 2> /dev/null | sort | sed 's/.*(on \([^@ )]*\).*/\1/' | xargs; }

# Whether the kernel has Thumb uprobes. Without them, it does not enable one at an odd offset.
has_thumb_uprobes() {
	local status=0
	head -c 8 /dev/zero > /tmp/zeroes
	put uprobe_events 'p:odd /tmp/zeroes:1'
	echo 1 2> /dev/null > events/uprobes/odd/enable || status=1
	put events/uprobes/odd/enable 0
	: > uprobe_events
	return $status
}

# bpf_count KIND PLACE COMMAND...: "hits cookie address". See entries/count.c.
bpf_count() { $ENTRIES/count $ENTRIES/count.bpf.o "$@"; }
