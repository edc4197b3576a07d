# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Each topic applies with only what it needs, two topics apply in either order, and a
# fix that is said to apply alone does.
# bases: all
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

# Another base has every kernel topic, and no other.
mapfile -t own < <(topics | if is_default_base; then grep -vx perf; else grep -xFf <(ls patches/kernel); fi)
same 'the series is the topics, in their order' "${own[*]}" "$(series | xargs dirname | xargs basename -a | uniq | xargs)"
same "'perf' stands for every topic in patches/perf" "$(series | grep ^perf/)" "$(TOPICS=perf chosen_patches)"
same 'each topic has a cover letter' '' "$(for topic in "${own[@]}"; do grep -L '^To: .*@' "patches/$(folder_of "$topic")/cover-letter.txt" 2>&1; done)"
same 'and a row in the manual' '' "$(for topic in "${own[@]}"; do grep -q "^#* \`$topic\`" docs/topics.md || echo "$topic"; done)"
same 'each suite is a topic' harness "$(basename -a tests/suites/* | grep -vxFf <(topics))"
same 'no two tests have one name' '' "$(printf '%s\n' tests/suites/*/{guest,host}/* | cut -d/ -f4- | sort | uniq -d)"

# touched NAME...: the files that those patches change.
touched() { (cd patches && cat "$@") | sed -n 's,^diff --git a/\([^ ]*\) .*,\1,p' | sort -u; }
# shellcheck disable=SC2046 # the names have no spaces
{
	same "no kernel topic changes perf" '' "$(touched $(series | grep -v ^perf/) | grep '^tools/\(perf\|lib\)/')"
	! is_default_base || same 'no perf topic changes the kernel' '' "$(touched $(series | grep ^perf/) | grep -v '^tools/\(perf\|lib\|build\)/')"
	same 'ppc64le-entry does not change ARM' '' "$(touched $(TOPICS=ppc64le-entry chosen_patches) | grep ^arch/arm/)"
	for topic in "${own[@]}"; do touched $(patches_of "$topic") > "$scratch/files-$topic"; done
}

small_kernel "$scratch/linux"
# result: the tree that the patches on standard input make of the base. git takes no fuzz.
result() {
	git -C "$scratch/linux" read-tree HEAD &&
		(cd patches && xargs cat) | git -C "$scratch/linux" apply --cached --whitespace=nowarn &&
		git -C "$scratch/linux" write-tree
}

for topic in "${own[@]}"; do
	TOPICS=$topic chosen_patches > "$scratch/with-needs-$topic"
	check "$topic applies with what it needs" result < "$scratch/with-needs-$topic"
done
check 'but not without' not result < <(patches_of arm-args) 2> /dev/null

one_then_other() { awk '!seen[$0]++' "$scratch/with-needs-"{"$1","$2"} | result || echo "$2 does not fit after $1"; }
for ((i = 0; i < ${#own[@]}; i++)); do
	for other in "${own[@]:i + 1}"; do
		grep -qxFf "$scratch/files-"{"${own[i]}","$other"} || continue
		same "${own[i]} and $other, in either order" "$(one_then_other "${own[i]}" "$other")" "$(one_then_other "$other" "${own[i]}")"
	done
done

is_default_base || finish
at_least 'fixes that apply alone' 1 "$(lone_fixes | wc -l)"
for name in $(lone_fixes); do check "$name applies alone" result <<< "$name"; done
finish
