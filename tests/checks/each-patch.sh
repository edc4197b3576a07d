# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# After each kernel patch, every file that the series touches compiles without a
# warning, and uses no symbol that only a later patch defines.
# tier: extended
# needs: arm ppc64le
# timeout: 7200
# shellcheck source=tests/lib/each-patch-lib.sh
. tests/lib/each-patch-lib.sh

start_walk each-patch
tree_git diff --name-only base HEAD -- '*.[cS]' ':!tools' ':!*/asm-offsets.c' > "$scratch/sources"

# result_of TARGET COMMIT: where the symbols that those files define and need are kept.
result_of() {
	echo "$work/results/$1-$({ tree_git ls-tree "$2" | grep -vwE 'tools|Documentation'; cat "$scratch/sources"; echo "$method"; } | digest)"
}

# compile TARGET COMMIT
compile() {
	local result build_files objects
	result=$(result_of "$@")
	[ ! -e "$result.needs" ] || return 0
	load_target "$1"
	OUT=$work/$1
	mkdir -p "$OUT"
	check_out "$2" || return
	# A target asks for options that only a later patch offers. The whole series must have them all.
	[ "$result" = "$(result_of "$1" HEAD)" ] || check_options() { :; }
	build_files=$({ tree_git diff base "$2" -- '*Kconfig*' '*Makefile' ':!tools'; tree_git diff --summary base "$2"; } | digest)
	if [ ! -e "$scratch/objects-$1-$build_files" ]; then
		rm -f "$scratch/objects-$1-"*
		configure && kbuild syncconfig || return
		configured_objects < "$scratch/sources" > "$scratch/objects-$1-$build_files"
	fi
	check_options
	mapfile -t objects < "$scratch/objects-$1-$build_files"
	kbuild KCFLAGS='-Werror -g0' "${objects[@]}" && (cd "$OUT" && "${CROSS}ld" -r -o series.o "${objects[@]}") &&
		"${CROSS}nm" --defined-only --just-symbols "$OUT/series.o" > "$result.defines" &&
		"${CROSS}nm" --undefined-only --just-symbols "$OUT/series.o" > "$result.new" &&
		mv "$result.new" "$result.needs"
}

mentions() { tree_git log -1 --format=%B "$1" | grep -E -e "$2" > /dev/null; }

# targets_for COMMIT: the targets in which the patch may make a difference.
targets_for() {
	touches "$1" ':!tools' ':!Documentation' || return 0
	! { touches "$1" arch/powerpc || mentions "$1" powerpc; } || echo ppc64le
	touches "$1" ':!arch/powerpc' ':!tools' ':!Documentation' || return 0
	echo arm
	! mentions "$1" 'Clang|-pg' || echo arm-clang-fp
	! mentions "$1" Thumb || echo arm-thumb2
	! touches "$1" arch/arm/lib || echo arm-fp
}

for commit in $(tree_git rev-list --reverse base..HEAD); do
	for target in $(targets_for "$commit"); do echo "$target $commit $(subject_of "$commit")"; done
done > "$scratch/steps"
mapfile -t used < <(cut -d' ' -f1 "$scratch/steps" | sort -u)
at_least 'compilations to do' 100 "$(wc -l < "$scratch/steps")"

for target in "${used[@]}"; do builds "$target: the base" compile "$target" base; done
while read -r target commit subject; do
	builds "$target: $subject" compile "$target" "$commit" < /dev/null
done < "$scratch/steps"

# Symbols from outside those files. The base and the whole series link, so the rest
# of Linux has what they need, and what else is in the machine's kernel.
for target in "${used[@]}"; do
	builds "$target: the whole series" compile "$target" HEAD
	whole=$(result_of "$target" HEAD)
	{
		cat "$(result_of "$target" base).needs" "$whole.needs"
		awk '$2 ~ /[A-Z]/ { print $3 }' "$BUILD/${target%%-*}/System.map" | grep -vxFf "$whole.defines"
	} > "$scratch/rest-$target"
done

while read -r target commit subject; do
	same "$target: symbols missing after $subject" '' \
		"$(grep -vxFf "$scratch/rest-$target" "$(result_of "$target" "$commit").needs" 2>&1)"
done < "$scratch/steps"
finish
