# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Each other base boots, and passes its guest tests and its long checks.
# tier: extended
# root: no
# timeout: 43200
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

for base in $(bases | sed 1d); do
	check "Linux $base, make test" make test BASE="$base" T='^(arm|ppc64le)'
	check "Linux $base, make matrix" make matrix BASE="$base" T=
done
finish
