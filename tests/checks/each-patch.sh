# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The series builds and links, without a warning, up to each of its patches.
# tier: extended
# timeout: 7200
# shellcheck source=tests/host-lib.sh
. tests/host-lib.sh

work=$BUILD/each-patch SRC=$BUILD/each-patch/linux
lock "$work/.lock"
[ -d "$SRC/.git" ] || git clone -q --no-checkout "$TREE" "$SRC"
git -C "$SRC" fetch -q "$TREE" prologue

# links TARGET FRAGMENT...: a tiny kernel for that target's machine.
links() {
	load_target "$1"
	OUT=$work/$1 FRAGMENTS="tiny smp ${*:2}"
	mkdir -p "$OUT"
	wanted_options > "$OUT/wanted.config"
	kbuild allnoconfig KCONFIG_ALLCONFIG="$OUT/wanted.config" && kbuild KCFLAGS=-Werror vmlinux
}

perf_links() { scripts/build-perf ppc64le "$SRC" "$work/perf"; }

# builds WHAT COMMAND...
builds() {
	"${@:2}" > "$scratch/log" 2>&1
	same "$1: $subject" 0 $?
	grep -i 'error:\|undefined reference' "$scratch/log" | head -n 5
}

touches() { tree_git diff --name-only "$commit~" "$commit" -- "$@" | grep . > /dev/null; }

for commit in $(tree_git rev-list --reverse base..HEAD); do
	git -C "$SRC" checkout -qf "$commit" || fail "check out $commit"
	subject=$(tree_git log -1 --format=%s "$commit")
	! touches arch/powerpc || builds powerpc links ppc64le ppc64le
	! touches tools/perf || builds perf perf_links
	touches ':!arch/powerpc' ':!tools' ':!Documentation' || continue
	builds GCC links arm arm
	# Those that are about the other compiler or unwinder.
	! tree_git log -1 "$commit" | grep -E 'Clang|-pg|frame pointer' > /dev/null ||
		builds Clang links arm-clang-fp arm clang frame-pointer
done
finish
