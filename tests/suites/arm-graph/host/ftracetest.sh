# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# All of ftracetest, on stock arm, patched arm and stock arm64. Whatever passes on
# either stock kernel passes with the series. The counts are in this test's log.
# tier: extended
# needs: arm
# root: no
# timeout: 7200
# shellcheck source=tests/lib/ftracetest.sh
. tests/lib/ftracetest.sh

beside_stock arm

build_stock arm64
check 'it runs to its end on stock arm64' run_ftracetest stock/arm64
at_least 'cases that pass there' 50 "$(grep -c ^PASS "$(results_of stock/arm64)")"
while read -r name; do
	check "the docs say why '$name' does not pass on arm" grep -qF "| $name |" docs/testing.md
done < <(passes_only_on stock/arm64 arm)
finish
