# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The ftrace and kprobe groups of the kernel's own ftracetest, and with fprobes its
# dynevent group. No case fails but those that fail on unpatched Linux too.
# machines: arm
# fragments: !debug !large !rt !frame-pointer !v5
# matrix-on: arm arm-thumb2
# timeout: 1800
# shellcheck source=tests/guest-lib.sh
. /mnt/guest-lib.sh

cp /mnt/ftracetest.known /tmp/known
# This case takes it that every ARM kernel optimises probes. A Thumb-2 one cannot.
has_config OPTPROBES || echo 'FAIL Register/unregister optimized probe' >> /tmp/known

# These need $argN, which the -pg path does not have.
has_config HAVE_FUNCTION_ARG_ACCESS_API ||
	printf 'FAIL %s\n' 'Kprobe event VFS type argument' 'Kprobe event user-memory access' 'Kretprobe entry argument access' >> /tmp/known

set -- test.d/ftrace test.d/kprobe
! has_config FPROBE || set -- "$@" test.d/dynevent
ftracetest "$@" > /tmp/results
cat /tmp/results
at_least 'cases that ran' "$(cd /mnt/ftrace && find "$@" -name '*.tc' | wc -l)" "$(wc -l < /tmp/results)"
at_least 'cases that passed' 40 "$(grep -c ^PASS /tmp/results)"
same 'cases that failed' '' "$(grep -v '^PASS\|^UNSUPPORTED' /tmp/results | grep -vxFf /tmp/known)"
# A kernel without BTF rightly does not support the cases that need it.
has_config DEBUG_INFO_BTF || sed -i '/^UNSUPPORTED.*BTF/d' /tmp/results
! has_config FPROBE || same 'cases of fprobes, arguments and results that did not pass' '' \
	"$(grep -i 'fprobe\|tracepoint probe\|BTF\|argument\|return value' /tmp/results | grep -v ^PASS)"
finish
