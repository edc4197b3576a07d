# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# perf record -g follows each kind of A32 frame record, and gives Thumb code no callers.
# machines: arm
# fails-on-stock: arm
# matrix-on: arm-thumb2
# shellcheck source=tests/suites/user-stacks/user-stacks-lib.sh
. /mnt/user-stacks-lib.sh

for kind in gcc clang apcs mixed; do
	record $kind fp
	same "$kind: from a leaf" 'leaf inner varargs middle outer main' "$(chain leaf)"
	same "$kind: after a call" 'inner varargs middle outer main' "$(chain inner)"
	same "$kind: in a child" 'forked outer main' "$(chain forked)"
done

record thumb fp
same 'Thumb: from a leaf' leaf "$(chain leaf)"
same 'Thumb: after a call' inner "$(chain inner)"
finish
