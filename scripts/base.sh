# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this
# The bases that configs/bases declares, and what depends on the one that is in use.

bases() { awk '/^[0-9]/ { print $1 }' "$TOP/configs/bases"; }

DEFAULT_BASE=$(bases | sed -n 1p)
is_default_base() { [ "$BASE" = "$DEFAULT_BASE" ]; }

# What a make command in a message needs, to be about this base.
base_argument() { is_default_base || echo " BASE=$BASE"; }

# load_base NAME: the scripts that this one starts then use it too.
load_base() {
	local line
	line=$(name=$1 awk '/^[0-9]/ && $1 "" == ENVIRON["name"]' "$TOP/configs/bases")
	[ -n "$line" ] || die "unknown base '$1'; the bases are: $(bases | paste -sd' ')"
	read -r BASE BASE_VERSION BASE_DEBIAN_SHA256 BASE_TARGETS <<< "$line"
	export BASE
	if is_default_base; then
		BASE_BUILD=$BUILD SERIES=series
	else
		BASE_BUILD=$BUILD/$BASE SERIES=series-$BASE
	fi
	TREE=$BASE_BUILD/linux
	TREE_NAME=${TREE#"$TOP"/}
}

# release_of DIR: the version of the Linux source there, or nothing.
release_of() {
	awk '{ sub(/\r$/, "") } /^(VERSION|PATCHLEVEL|SUBLEVEL) *= / { printf "%s%s", dot, $3; dot = "." }
		/^EXTRAVERSION *=/ { print $3; exit }' "$1/Makefile" 2> /dev/null || true
}
