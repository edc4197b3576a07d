// SPDX-License-Identifier: GPL-2.0
/* For count.c: a marker's hits, with the last one's arguments in place of a stack. */
#include <stdbool.h>
#include <linux/bpf.h>
#include <asm/ptrace.h>
#include <bpf/usdt.bpf.h>

#include "count.h"

struct count count;

SEC("usdt")
int hit(struct pt_regs *regs)
{
	long value;

	count.hits++;
	count.cookie = bpf_usdt_cookie(regs);
	count.depth = bpf_usdt_arg_cnt(regs);
	for (int i = 0; i < 5; i++) {
		bpf_usdt_arg(regs, i, &value);
		count.stack[i] = value;
	}
	return 0;
}

char _license[] SEC("license") = "GPL";
