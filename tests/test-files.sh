# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A test's file, and what the lines at its top say.

# script_of NAME
script_of() {
	case $1 in
	check/*) echo "tests/checks/${1#*/}.sh" ;;
	host/*) echo "tests/host/${1#*/}.sh" ;;
	*@*) script_of "${1%@*}" ;;
	*) echo "tests/guest/${1#*/}.sh" ;;
	esac
}

# header FILE KEY: the value of the test's "# KEY: value" line.
header() { sed -n "s/^# $2: //p" "$1"; }
