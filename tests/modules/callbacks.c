// SPDX-License-Identifier: GPL-2.0
/*
 * ftrace callbacks that do more than record: one calls traced functions, and
 * one checks that the CPU is ready for it.
 */
#include <linux/ftrace.h>

#include "cases.h"

static atomic_t hits, unready;

static opaque int c_leaf(int x)
{
	return x + 1;
}

static opaque int c_frame(int x)
{
	return c_leaf(x) * 2;
}

static notrace void call_back_in(unsigned long ip, unsigned long parent_ip,
				 struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	EXPECT_EQ(c_frame(atomic_inc_return(&hits)) % 2, 0);
}

static notrace void reenter(void)
{
	struct ftrace_ops ops = { .func = call_back_in, .flags = FTRACE_OPS_FL_RECURSION };

	atomic_set(&hits, 0);
	EXPECT_EQ(add_filter(&ops, "c_frame") ?: add_filter(&ops, "c_leaf"), 0);
	EXPECT_EQ(register_ftrace_function(&ops), 0);
	EXPECT_EQ(c_frame(20), 42);
	EXPECT_EQ(unregister_ftrace_function(&ops), 0);
	ftrace_free_filter(&ops);

	/* Two calls. The guard lets the two in each one's callback through, and no more. */
	EXPECT_EQ(atomic_read(&hits), 6);
}

static notrace void check_cpu(unsigned long ip, unsigned long parent_ip,
			      struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
#ifdef CONFIG_SMP
	int cpu = raw_smp_processor_id();

	if (__my_cpu_offset != per_cpu_offset(cpu))
		atomic_inc(&unready);
	else if (!cpu_online(cpu))
		atomic_inc(&hits);
#endif
}

static struct ftrace_ops watch_ops = { .func = check_cpu };

static notrace void watch(void)
{
	atomic_set(&hits, 0);
	EXPECT_EQ(register_ftrace_function(&watch_ops), 0);
}

static notrace void unwatch(void)
{
	EXPECT_EQ(unregister_ftrace_function(&watch_ops), 0);
	EXPECT_EQ(atomic_read(&hits) > 0, true);
	EXPECT_EQ(atomic_read(&unready), 0);
}

static struct test_case cases[] = {
	{ "reenter", reenter },
	{ "watch", watch },
	{ "unwatch", unwatch },
	{}
};

TEST_CASES(cases);

MODULE_DESCRIPTION("Demanding ftrace callbacks");
MODULE_LICENSE("GPL");
