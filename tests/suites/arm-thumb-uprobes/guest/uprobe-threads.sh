# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Uprobes come and go on every instruction while four threads run them, under signals.
# machines: arm
# matrix-on: arm-thumb2
# fails-on-stock: arm
# shellcheck source=tests/suites/arm-thumb-uprobes/uprobe-lib.sh
. /mnt/uprobe-lib.sh

for set in thumb arm; do
	program=/tmp/u/sweep-$set
	"$program" list | awk '$2 >= 0' | probe_all "$program" > /dev/null
	result=$(for _ in 1 2 3 4 5 6; do
		echo 1 > events/u/enable
		sleep 0.1
		echo 0 > events/u/enable
	done | "$program" threads 2>&1)
	same "$set: the program's results" right "$result"
	at_least "$set: hits" 1000 "$(awk '{ n += $NF } END { print n }' uprobe_profile)"
	remove_probes
done
finish
