# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A host test that has the line "fails-on-stock: host" runs to its end with unpatched
# perf, and fails. The guests that it boots are patched, so perf is the only cause.
# tier: extended
# needs: arm ppc64le
# root: no
# timeout: 3600
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

check 'unpatched perf builds' make host STOCK=1
logs=$BUILD/stock/log/test/host
mkdir -p "$logs"

mapfile -t files < <(grep -lx '# fails-on-stock: host' tests/suites/*/host/*.sh)
at_least 'tests of fixes' 1 ${#files[@]}
for file in "${files[@]}"; do
	name=$(basename "$file" .sh)
	# shellcheck disable=SC2016 # for the shell in the build root
	scripts/in-root bash -c 'PERF=$PWD/build/stock/perf/host/perf bash "$0"' "$file" &> "$logs/$name.log"
	check "$name runs to its end" grep -qx finished "$logs/$name.log"
	at_least "$name: failed assertions" 1 "$(grep -ac '^FAIL: ' "$logs/$name.log")"
done
finish
