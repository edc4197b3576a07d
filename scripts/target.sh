# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2034 # the variables are for the scripts that source this
# What a target's name stands for: its source, its output and its machine.

case ${STOCK:=0} in
0) FLAVOUR=$BUILD ;;
1) FLAVOUR=$BUILD/stock ;;
*) die "STOCK is 0 or 1, not '$STOCK'" ;;
esac
SRC=$FLAVOUR/linux

# targets [TIER]: the names of the targets, or of those in one tier.
targets() {
	awk -v tier="${1:-}" '/^[a-z]/ && (tier == "" || $3 == tier) { print $1 }' "$TOP/configs/targets"
}

# A FAMILY is the machines that run the same tests.
load_machine() {
	FAMILY=$1 DEVICE_TREE='' UNIPROCESSOR=''
	case $1 in
	arm)
		KERNEL_ARCH=arm CROSS=arm-linux-gnueabihf- DEBIAN_ARCH=armhf
		KERNEL_IMAGE=zImage CONSOLE=ttyAMA0 VIRTIO_9P=virtio-9p-device
		QEMU=(qemu-system-arm -M 'virt,highmem=off' -cpu cortex-a15 -m 1G)
		;;
	armv6)
		load_machine arm
		# Debian's armhf programs need ARMv7.
		CROSS=arm-linux-gnueabi- DEBIAN_ARCH=armel
		;;
	armv5)
		KERNEL_ARCH=arm CROSS=arm-linux-gnueabi- DEBIAN_ARCH=armel FAMILY=arm UNIPROCESSOR=1
		KERNEL_IMAGE=zImage CONSOLE=ttyAMA0 VIRTIO_9P=virtio-9p-pci DEVICE_TREE=arm/versatile-pb.dtb
		QEMU=(qemu-system-arm -M versatilepb -m 256M -audio none)
		;;
	arm64)
		KERNEL_ARCH=arm64 CROSS=aarch64-linux-gnu- DEBIAN_ARCH=arm64
		KERNEL_IMAGE=Image CONSOLE=ttyAMA0 VIRTIO_9P=virtio-9p-device
		QEMU=(qemu-system-aarch64 -M virt -cpu cortex-a57 -m 1G)
		;;
	ppc64le)
		KERNEL_ARCH=powerpc CROSS=powerpc64le-linux-gnu- DEBIAN_ARCH=ppc64el
		KERNEL_IMAGE=vmlinux CONSOLE=hvc0 VIRTIO_9P=virtio-9p-pci
		# x-vof skips the slow firmware, and -prom-env formats the NVRAM in its
		# stead. The caps are Spectre mitigations that QEMU cannot emulate.
		QEMU=(qemu-system-ppc64 -cpu power10 -m 2G -prom-env 'auto-boot?=true'
			-M 'pseries,x-vof=on,cap-cfpc=broken,cap-sbbc=broken,cap-ibs=broken,cap-ccf-assist=off')
		;;
	*) die "configs/targets names the unknown machine '$1'" ;;
	esac
	SYSROOT=$CACHE/sysroot-$DEBIAN_ARCH-$(cat "$TOP"/qemu/{packages.list,mksysroot} | digest)
}

# boards [COLUMN]: the boards' names, or that column of configs/boards.
boards() { awk -v column="${1:-1}" '/^[a-z]/ { print $column }' "$TOP/configs/boards"; }

# load_board NAME: after load_target, to boot its kernel on that board.
load_board() {
	local line options
	line=$(name=$1 awk '/^[a-z]/ && $1 == ENVIRON["name"]' "$TOP/configs/boards")
	[ -n "$line" ] || die "unknown board '$1'; the boards are: $(boards | paste -sd' ')"
	[[ " $FRAGMENTS " = *' boards '* ]] || die "$TARGET does not run on a board; arm-boards does"
	read -r _ BOARD_CPUS CONSOLE DEVICE_TREE options <<< "$line"
	read -ra options <<< "$options"
	DEVICE_TREE+=.dtb QEMU=(qemu-system-arm -M "$1" -audio none "${options[@]}")
}

load_target() {
	local line
	line=$(name=$1 awk '/^[a-z]/ && $1 == ENVIRON["name"]' "$TOP/configs/targets")
	[ -n "$line" ] || die "unknown target '$1'; the targets are: $(targets | paste -sd' ')"
	read -r TARGET MACHINE _ FRAGMENTS <<< "$line"
	[ "$STOCK" = 0 ] || FRAGMENTS=$(xargs -n 1 <<< "$FRAGMENTS" | grep -v '^+' | xargs)
	FRAGMENTS=${FRAGMENTS//+/}
	OUT=$FLAVOUR/$TARGET
	load_machine "$MACHINE"
}
