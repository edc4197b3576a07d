# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# How qemu/run talks to a board, which has no 9p. The job and the share travel in
# the initramfs, and qemu/init sends what changed back on the console.

# pack_job CONTROL SHARE: write CONTROL/initrd, the target's initramfs and the job.
pack_job() {
	local job=$1/job
	mkdir -p "$job/run/control"
	touch "$job/run/control/board"
	[ ! -e "$1/command" ] || cp "$1/command" "$job/run/control"
	[ -z "$2" ] || cp -aT "$2" "$job/mnt"
	{ cat "$OUT/initramfs.cpio"; (cd "$job" && find . -mindepth 1 | cpio --quiet -o -H newc -R 0:0); } > "$1/initrd"
}

# Few of the boards can reboot under QEMU, so stop it once the guest has had its say.
# stop_when_done CONTROL
stop_when_done() {
	until grep -aq '^prologue-end\|Kernel panic' "$1/console"; do
		[ ! -e "$1/stopped" ] || return 0
		sleep 0.2
	done
	grep -aq '^prologue-end' "$1/console" || sleep 2
	{ xargs -r kill < "$1/pid"; } 2> /dev/null || true
}

# unpack_answer CONTROL SHARE: the output, the status and the share's new files.
unpack_answer() {
	mkdir "$1/answer"
	grep -aq '^prologue-end' "$1/console" || return 0
	tr -d '\r' < "$1/console" | sed -n 's/^prologue: //p' | base64 -d | gunzip |
		cpio --quiet -id --no-absolute-filenames -D "$1/answer" 2> /dev/null || return 0
	cp "$1"/answer/run/control/* "$1"
	[[ -z $2 || ! -d $1/answer/mnt ]] || cp -rT "$1/answer/mnt" "$2"
}
