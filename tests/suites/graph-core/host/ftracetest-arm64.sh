# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# The series breaks no case of ftracetest on arm64.
# tier: extended
# needs: arm64
# root: no
# timeout: 7200
# shellcheck source=tests/lib/ftracetest.sh
. tests/lib/ftracetest.sh

beside_stock arm64
finish
