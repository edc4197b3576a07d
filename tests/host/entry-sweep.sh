# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The sweep of guest/entry-sweep.sh, over every function of each ppc64le target.
# tier: extended
# needs: ppc64le ppc64le-pcrel ppc64le-mprofile
# timeout: 10800
# shellcheck source=tests/host-lib.sh
. tests/host-lib.sh

for target in ppc64le ppc64le-pcrel ppc64le-mprofile; do
	check "$target" qemu/run --smp 1 --append rcupdate.rcu_expedited=1 --timeout 3600 \
		--share "$BUILD/$target/tests" $target -- sh /mnt/guest/entry-sweep.sh 1
done
finish
