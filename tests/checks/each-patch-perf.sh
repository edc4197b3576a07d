# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# After each patch to perf or libbpf, perf compiles without a warning and links.
# tier: extended
# needs: ppc64le
# timeout: 7200
# shellcheck source=tests/lib/each-patch-lib.sh
. tests/lib/each-patch-lib.sh

start_walk each-patch-perf

# build COMMIT
build() {
	local result
	result=$work/results/$({ tree_git ls-tree "$1" tools; echo "$method"; } | digest)
	# Unoptimised, since it is built so many times.
	[ -e "$result" ] || { check_out "$1" && DEBUG=1 scripts/build-perf ppc64le "$SRC" "$work/perf" && touch "$result"; }
}

mapfile -t commits < <(tree_git rev-list --reverse base..HEAD -- tools/perf tools/lib)
at_least 'patches to build' 100 ${#commits[@]}
for commit in "${commits[@]}"; do builds "$(subject_of "$commit")" build "$commit"; done
finish
