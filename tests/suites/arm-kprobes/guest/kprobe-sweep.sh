# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# kprobe-sweep.sh [FIRST [LAST]]: every function that takes a kprobe, at its entry and on
# the instructions after it, survives a workload. They are taken in numbered batches of 250.
# machines: arm
# fragments: !debug !large
# matrix-on: arm arm-thumb2
# qemu: --smp 1 --append rcupdate.rcu_expedited=1
# timeout: 7200
# shellcheck source=tests/suites/arm-kprobes/probe-lib.sh
. /mnt/probe-lib.sh

places '[^ ]*' > /tmp/all
at_least functions 10000 "$(wc -l < /tmp/all)"
batches=$(($(wc -l < /tmp/all) / 250 + 1))
for batch in $(seq "${1:-0}" "${2:-$((batches - 1))}"); do
	awk -v batch="$batch" -v batches=$batches 'NR % batches == batch' /tmp/all > /tmp/places
	survives "batch $batch" < /tmp/places
done
finish
