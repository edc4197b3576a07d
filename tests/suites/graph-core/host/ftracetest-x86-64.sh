# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The series breaks no case of ftracetest on x86-64.
# tier: extended
# needs: x86-64
# root: no
# timeout: 7200
# shellcheck source=tests/lib/ftracetest.sh
. tests/lib/ftracetest.sh

beside_stock x86-64
finish
