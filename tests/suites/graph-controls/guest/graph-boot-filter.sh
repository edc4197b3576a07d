# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# A filter on the command line that matches nothing is named.
# machines: arm ppc64le
# fails-on-stock: arm
# qemu: --append ftrace_graph_filter=no_such_graph* --append ftrace_notrace=vfs_read,no_such_filter
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

# arm-large has a warning of its own, which the test large-image asks for.
warnings=$(dmesg -r | grep '^<4>.*ftrace' | grep -v 'out of branch range')
contains 'the graph filter' "ftrace_graph_filter: no traceable function matches 'no_such_graph*'" "$warnings"
contains 'what comes of it' 'every function will be graphed' "$warnings"
contains 'another filter' "no traceable function matches 'no_such_filter'" "$warnings"
same 'and nothing else' 3 "$(echo "$warnings" | wc -l)"
finish
