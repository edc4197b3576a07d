// SPDX-License-Identifier: GPL-2.0
/* For count.c: what bpf_tracing.h makes of ARM's registers, in place of a stack. */
#include <linux/bpf.h>
#include <asm/ptrace.h>
#include <bpf/bpf_core_read.h>
#include <bpf/bpf_tracing.h>

#include "count.h"

struct count count;

SEC("uprobe")
int BPF_UPROBE(hit, __u64 first, __u64 unused, __u64 low, __u64 high)
{
	__u64 caller;

	BPF_KPROBE_READ_RET_IP(caller, ctx);
	count.hits++;
	count.function = bpf_get_func_ip(ctx);
	count.stack[0] = first;
	count.stack[1] = high << 32 | low;
	count.stack[2] = PT_REGS_PARM3_CORE(ctx);
	count.stack[3] = PT_REGS_IP(ctx) - count.function;
	count.stack[4] = caller - PT_REGS_RET(ctx);
	/* This cast has to compile with -Werror. */
	count.stack[5] = (long)(struct count *)PT_REGS_PARM1(ctx);
	count.depth = 6;
	return 0;
}

char _license[] SEC("license") = "GPL";
