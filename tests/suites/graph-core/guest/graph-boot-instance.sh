# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A boot configuration, configs/fragments/instance.bconf, starts the graph tracer in an
# instance. Linux 7.3 refuses every tracer in an instance that early.
# machines: arm
# topics: arm-graph
# fragments: thumb2
# not-on: 7.3
# qemu: --append bootconfig
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

put instances/graph/tracing_on 0
same 'the tracer is running' function_graph "$(cat instances/graph/current_tracer)"
at_least 'calls in its graph' 1 "$(grep -c 'vfs_read(' instances/graph/trace)"
finish
