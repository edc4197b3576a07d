// SPDX-License-Identifier: GPL-2.0
/*
 * What ftrace callbacks and kprobe handlers on ARM see at a function's entry,
 * and what they can change.
 */
#include <linux/ftrace.h>
#include <linux/kprobes.h>

#include "cases.h"

#define code_address(func)	((unsigned long)(func) & ~1UL)

static struct pt_regs seen;
static unsigned long seen_ip, seen_stack_arg;
static int hits;

static opaque u32 h_target(u32 a, u32 b, u32 c, u32 d, u32 e)
{
	return a + b + c + d + e;
}

static opaque u32 h_replacement(u32 a, u32 b, u32 c, u32 d, u32 e)
{
	return a * b * c * d * e;
}

/* Call h_target() with known values in registers that it must preserve. */
static opaque notrace u32 h_call(void)
{
	register u32 r5 asm("r5") = 0x55;
	register u32 r8 asm("r8") = 0x88;
	register u32 r10 asm("r10") = 0xaa;
	u32 ret;

	asm volatile("" : "+r" (r5), "+r" (r8), "+r" (r10));
	ret = h_target(1, 2, 3, 4, 5);
	asm volatile("" : "+r" (r5), "+r" (r8), "+r" (r10));

	return r5 == 0x55 && r8 == 0x88 && r10 == 0xaa ? ret : 0;
}

static notrace void record(unsigned long ip, struct pt_regs *regs)
{
	hits++;
	seen_ip = ip;
	seen = *regs;
	seen_stack_arg = *(u32 *)regs->ARM_sp;
}

static notrace bool in_h_call(unsigned long pc)
{
	char name[KSYM_SYMBOL_LEN];

	sprint_symbol(name, pc);
	return str_has_prefix(name, "h_call+");
}

static notrace void expect_entry_regs(void)
{
	EXPECT_EQ(hits, 1);
	EXPECT_EQ(seen.ARM_r0 << 12 | seen.ARM_r1 << 8 | seen.ARM_r2 << 4 | seen.ARM_r3, 0x1234);
	EXPECT_EQ(seen.ARM_r5 << 16 | seen.ARM_r8 << 8 | seen.ARM_r10, 0x5588aa);
}

static notrace void with_ops(ftrace_func_t func, unsigned long flags, u32 result)
{
	struct ftrace_ops ops = { .func = func, .flags = flags };

	hits = 0;
	EXPECT_EQ(add_filter(&ops, "h_target"), 0);
	EXPECT_EQ(register_ftrace_function(&ops), 0);
	EXPECT_EQ(h_call(), result);
	EXPECT_EQ(unregister_ftrace_function(&ops), 0);
	ftrace_free_filter(&ops);
	EXPECT_EQ(h_call(), 15);
}

static notrace void change_arg(unsigned long ip, unsigned long parent_ip,
			       struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	struct pt_regs *regs = ftrace_get_regs(fregs);

	if (regs) {
		record(ip, regs);
		regs->ARM_r1 = 102;
	}
}

static notrace void save_regs(void)
{
	with_ops(change_arg, FTRACE_OPS_FL_SAVE_REGS, 115);
	expect_entry_regs();
	EXPECT_EQ(code_address(seen.ARM_pc), seen_ip + MCOUNT_INSN_SIZE);
}

static notrace void read_regs(unsigned long ip, unsigned long parent_ip,
			      struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	if (ftrace_get_regs(fregs))
		record(ip, ftrace_get_regs(fregs));
}

static notrace void regs_hit(void)
{
	with_ops(read_regs, FTRACE_OPS_FL_SAVE_REGS, 15);
	EXPECT_EQ(hits, 1);
	EXPECT_EQ(seen.ARM_r8 << 8 | seen.ARM_r10, 0x88aa);
}

static notrace void read_args(unsigned long ip, unsigned long parent_ip,
			      struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	if (ftrace_regs_has_args(fregs))
		record(ip, &arch_ftrace_regs(fregs)->regs);
}

/* Without SAVE_REGS, the arguments are there too, on the stack as well. */
static notrace void args(void)
{
	with_ops(read_args, 0, 15);
	EXPECT_EQ(hits, 1);
	EXPECT_EQ(seen_ip, code_address(h_target));
	EXPECT_EQ(seen.ARM_r0 << 4 | seen.ARM_r3, 0x14);
	EXPECT_EQ(seen_stack_arg, 5);
}

static notrace void change_pc(unsigned long ip, unsigned long parent_ip,
			      struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	instruction_pointer_set(ftrace_get_regs(fregs), (unsigned long)h_replacement);
}

static notrace void redirect(void)
{
	with_ops(change_pc, FTRACE_OPS_FL_SAVE_REGS | FTRACE_OPS_FL_IPMODIFY, 120);
}

static int posts;
static bool irqs_were_off;

static notrace int on_entry(struct kprobe *p, struct pt_regs *regs)
{
	record(0, regs);
	irqs_were_off = irqs_disabled();
	return 0;
}

static notrace void after_entry(struct kprobe *p, struct pt_regs *regs, unsigned long flags)
{
	posts += regs->ARM_pc > code_address(h_target);
}

static notrace void with_kprobe(struct kprobe *probe, u32 result)
{
	hits = 0;
	posts = 0;
	EXPECT_EQ(register_kprobe(probe), 0);
	EXPECT_EQ(h_call(), result);
	unregister_kprobe(probe);
	EXPECT_EQ(h_call(), 15);
}

/* By a pointer, which has the Thumb bit in a Thumb-2 kernel. */
static notrace void kprobe(void)
{
	struct kprobe probe = {
		.addr = (kprobe_opcode_t *)h_target,
		.pre_handler = on_entry,
		.post_handler = after_entry,
	};

	with_kprobe(&probe, 15);
	expect_entry_regs();
	EXPECT_EQ(posts, 1);
	EXPECT_EQ(irqs_were_off, true);
	EXPECT_EQ(seen.ARM_pc, code_address(h_target));
	EXPECT_EQ(in_h_call(seen.ARM_lr), true);
	EXPECT_EQ(seen_stack_arg, 5);
	EXPECT_EQ(processor_mode(&seen), SVC_MODE);
	EXPECT_EQ(!!thumb_mode(&seen), IS_ENABLED(CONFIG_THUMB2_KERNEL));
}

static notrace int return_early(struct kprobe *p, struct pt_regs *regs)
{
	regs->ARM_r0 = 99;
	regs->ARM_pc = regs->ARM_lr;
	return 1;
}

/* As error injection does it. A post-handler announces a change of PC. */
static notrace void override(void)
{
	struct kprobe probe = {
		.symbol_name = "h_target",
		.pre_handler = return_early,
		.post_handler = after_entry,
	};

	with_kprobe(&probe, 99);
	EXPECT_EQ(posts, 0);
}

static notrace int on_return(struct kretprobe_instance *ri, struct pt_regs *regs)
{
	record(get_kretprobe_retaddr(ri), regs);
	regs->ARM_r0 += 100;
	return 0;
}

static notrace void kretprobe(void)
{
	struct kretprobe probe = { .kp.symbol_name = "h_target", .handler = on_return };

	hits = 0;
	EXPECT_EQ(register_kretprobe(&probe), 0);
	EXPECT_EQ(h_call(), 115);
	unregister_kretprobe(&probe);
	EXPECT_EQ(hits, 1);
	EXPECT_EQ(in_h_call(seen_ip), true);
	EXPECT_EQ(seen.ARM_r5, 0x55);
}

/* Whether a branch from here can reach the kernel. */
static notrace void is_far(void)
{
	EXPECT_EQ(abs((long)h_target - (long)register_kprobe) > SZ_32M, true);
}

static struct test_case cases[] = {
	{ "regs_hit", regs_hit },
	{ "save_regs", save_regs },
	{ "args", args },
	{ "redirect", redirect },
	{ "kprobe", kprobe },
	{ "override", override },
	{ "kretprobe", kretprobe },
	{ "is_far", is_far },
	{}
};

TEST_CASES(cases);

MODULE_DESCRIPTION("What ftrace callbacks and kprobes see on ARM");
MODULE_LICENSE("GPL");
