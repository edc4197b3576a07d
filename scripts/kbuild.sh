# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# How Kbuild is called, and how to tell that a call is not needed.

# With a base directory, the stock and the patched build share ccache entries.
export CCACHE_DIR=$CACHE/ccache CCACHE_BASEDIR=$BUILD CCACHE_NOHASHDIR=1 CCACHE_MAXSIZE=10G
# On a miss, take the headers from the compiler's own list, with no run of the preprocessor.
export CCACHE_DEPEND=1
export KBUILD_BUILD_USER=prologue KBUILD_BUILD_HOST=prologue KBUILD_BUILD_VERSION=1
export KBUILD_BUILD_TIMESTAMP='Thu Jan  1 00:00:00 UTC 2026'
unset MAKEFLAGS MAKELEVEL MFLAGS
export FRAGMENTS_DIR=$TOP/configs/fragments
outputs=()

# kbuild ARG...: run the kernel's make for the loaded target.
kbuild() {
	local compiler=(CC="ccache ${CROSS}gcc")
	[[ " $FRAGMENTS " != *' clang '* ]] || compiler=(LLVM=1 CC='ccache clang')
	[[ " $FRAGMENTS " != *' large '* ]] || compiler+=(CFLAGS_{utimes,d_path}.o="-include $TOP/configs/fragments/large.h")
	[[ " $FRAGMENTS " != *' mprofile '* ]] || compiler=(CC="no-patchable-entry ccache ${CROSS}gcc")
	PATH=$TOP/scripts/shim:$PATH make -C "$SRC" O="$OUT" -j"$JOBS" ARCH="$KERNEL_ARCH" CROSS_COMPILE="$CROSS" \
		"${compiler[@]}" HOSTCC='ccache gcc' LOCALVERSION= "$@"
}

# The fragments as one list, in which the last word on an option stands. A base's own
# fragment comes straight after the common one of the same name.
wanted_options() (
	local name files=() dir=$TOP/configs/fragments
	for name in $FRAGMENTS; do
		files+=("$dir/$name.config")
		[ ! -e "$dir/$BASE/$name.config" ] || files+=("$dir/$BASE/$name.config")
	done
	# It leaves its temporary files where it runs.
	cd "$(mktemp -d)" || exit
	trap 'rm -r "$PWD"' EXIT
	"$SRC/scripts/kconfig/merge_config.sh" -m -Q "${files[@]}" > /dev/null && grep -E '^(# )?CONFIG_' .config
)

# Kconfig drops an option whose dependencies are off, and says nothing.
check_options() {
	local dropped
	dropped=$({
		grep '^CONFIG_' "$OUT/wanted.config" | grep -vxFf "$OUT/.config"
		sed -n 's/^# \(.*\) is not set/^\1=/p' "$OUT/wanted.config" | grep -f - "$OUT/.config"
	} | paste -sd' ') || true
	[ -z "$dropped" ] || die "Kconfig did not follow $TARGET's fragments on: $dropped"
}

configure() {
	wanted_options > "$OUT/wanted.config"
	if [[ " $FRAGMENTS " = *' defconfig '* ]]; then
		kbuild multi_v7_defconfig mod2noconfig
		cat "$OUT/wanted.config" >> "$OUT/.config"
		kbuild olddefconfig
	else
		kbuild allnoconfig KCONFIG_ALLCONFIG="$OUT/wanted.config"
	fi
	check_options
}

# source_state [PATH...]: text that changes when those parts of the source do.
source_state() {
	git -C "$SRC" ls-tree HEAD -- "$@"
	git -C "$SRC" --no-optional-locks diff HEAD -- "$@"
	git -C "$SRC" ls-files -zo --exclude-standard -- "$@" | (cd "$SRC" && xargs -0r sha256sum)
}

# step_if_changed STAMP STATE NAME COMMAND...: the step, unless it last
# succeeded with this STATE, this toolchain and these scripts, and the files in
# the array "outputs" are still there.
step_if_changed() {
	local stamp=$1 state
	state=$({ echo "$2 $TOOLCHAIN $ROOT"; cat "$0" "$TOP"/scripts/{kbuild,target}.sh; } | digest)
	shift 2
	ls "${outputs[@]}" > /dev/null 2>&1 || rm -f "$stamp"
	[ "$(cat "$stamp" 2> /dev/null)" != "$state" ] || return 0
	rm -f "$stamp"
	step "$@"
	echo "$state" > "$stamp"
}
