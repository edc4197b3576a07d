# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A guest test whose "fails-on-stock:" line names a target fails on that target's unpatched
# kernel and perf, so it would notice if its fix were lost.
# tier: extended
# root: no
# timeout: 14400
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh
# shellcheck source=tests/lib/test-files.sh
. tests/lib/test-files.sh

tests_of_fixes() {
	local file target board
	for file in tests/suites/*/guest/*.sh; do
		for target in $(header "$file" fails-on-stock); do
			board=${target#"${target%@*}"}
			echo "${target%@*}/$(basename "$file" .sh)$board"
		done
	done | sort
}

mapfile -t names < <(tests_of_fixes)
at_least 'tests of fixes' 1 ${#names[@]}
mapfile -t controls < <(printf '%s/boot\n' "${names[@]%/*}" | uniq)
for tier in ci extended; do
	pattern=$(printf '%s\n' "${controls[@]}" "${names[@]}" | grep -f <(targets $tier | sed 's,.*,^&/,') | paste -sd'|')
	[ -z "$pattern" ] || STOCK=1 tests/run $tier "^($pattern)$"
done > "$scratch/output"
result_of() { awk -v name="$1" '$2 == name { print $1 }' "$scratch/output"; }

for name in "${controls[@]}"; do
	same "unpatched Linux is fit to be tested: $name" passed "$(result_of "$name")"
done
for name in "${names[@]}"; do
	result=$(result_of "$name")
	check "$name: ${result:-not run}" grep -qxE 'FAILED|CRASHED|WARNED|TIMED-OUT' <<< "$result"
done
finish
