# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# What the tests of ARM's uprobes share.

# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh
cp -r /mnt/uprobes /tmp/u

# offset_of PROGRAM SYMBOL
offset_of() { awk -v name="$2" '$1 == name { print $2; exit }' "$1.offsets"; }

# probe p|r PROGRAM FUNCTION [ARG...]: make and enable the event "p_FUNCTION" or "r_FUNCTION".
probe() {
	local kind="$1" program="$2" name="$3"
	shift 3
	echo "$kind:u/${kind}_$name $program:$(offset_of "$program" "$name") $*" >> uprobe_events || fail "probe $name"
	put "events/u/${kind}_$name/enable" 1
}

# probe_all FILE: add each offset on standard input to the event "all". Print those that are refused.
probe_all() {
	local offset rest
	while read -r offset rest; do
		echo "p:u/all $1:$offset" >> uprobe_events || echo "$offset $rest"
	done 2> /dev/null
}

remove_probes() {
	[ ! -d events/u ] || put events/u/enable 0
	: > uprobe_events
	: > trace
}

# The names of the recorded events, on one line.
events() { sed -n 's/^[^#].* \([pr]_[a-z_]*\): .*/\1/p' trace | xargs; }
