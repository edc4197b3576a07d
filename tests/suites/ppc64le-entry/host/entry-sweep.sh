# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The sweep of guest/entry-sweep.sh, over every function of each ppc64le target.
# tier: extended
# needs: host ppc64le ppc64le-pcrel ppc64le-mprofile
# timeout: 14400
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

# "name+offset" for each probe that perf defines, with DWARF, for the names that
# the guest left.
defined() {
	cut -d' ' -f1 "$share/unmatched" | sed 's/^/--definition=e=/' |
		HOME=$scratch xargs -rn 127 "$PERF" probe --no-inlines -k "$share/entries/dwarf/vmlinux" |
		cut -d' ' -f2 | sort -u
}

for target in ppc64le ppc64le-pcrel ppc64le-mprofile; do
	share=$BUILD/$target/tests
	: > "$share/unmatched"
	check "$target" qemu/run --smp 1 --append rcupdate.rcu_expedited=1 --timeout 3600 \
		--share "$share" $target -- sh /mnt/guest/entry-sweep.sh 1

	awk 'FILENAME ~ /unmatched$/ { left[$1]; next } $1 in left { print $1 "+" $4 }' \
		"$share"/{unmatched,entries/functions} | sort -u > "$scratch/wanted"
	same "$target: perf with dwarf, $(wc -l < "$scratch/wanted") more by name" '' \
		"$(defined | diff "$scratch/wanted" - | head -n 8)"
done
finish
