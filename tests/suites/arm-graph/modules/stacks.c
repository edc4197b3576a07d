// SPDX-License-Identifier: GPL-2.0
/*
 * Things for a stack walker to find, each at the end of the same call chain.
 */
#include <linux/delay.h>
#include <linux/kthread.h>
#include <linux/sched/task.h>
#include <linux/slab.h>

#include "calls.h"
#include "cases.h"

static struct task_struct *thread;
static bool arrived, leave;
static unsigned int ticks_seen;

static notrace int chain_thread(void *at_end)
{
	return !call_through_chain(at_end);
}

/* Leave a thread named "chain" in @at_end, on the last CPU. */
static notrace void start(void (*at_end)(void))
{
	arrived = false;
	leave = false;
	thread = kthread_run_on_cpu(chain_thread, at_end, num_online_cpus() - 1, "chain");
	if (IS_ERR(thread)) {
		EXPECT_EQ(PTR_ERR(thread), 0);
		return;
	}

	get_task_struct(thread);
	while (!READ_ONCE(arrived))
		msleep(20);
}

static notrace void stop(void)
{
	WRITE_ONCE(leave, true);
	EXPECT_EQ(kthread_stop_put(thread), 0);
}

static opaque void t_sleep(void)
{
	WRITE_ONCE(arrived, true);
	while (!READ_ONCE(leave))
		schedule_timeout_interruptible(3600 * HZ);
}

static notrace void sleep(void)
{
	start(t_sleep);
}

static opaque void t_spin(void)
{
	unsigned long last = jiffies;

	WRITE_ONCE(arrived, true);
	while (!READ_ONCE(leave)) {
		if (time_after(jiffies, last)) {
			last = jiffies;
			WRITE_ONCE(ticks_seen, ticks_seen + 1);
		}
	}
}

/* Until the spinner has run through half a second of ticks, however slow QEMU's host is. */
static notrace void run_on(void)
{
	unsigned int first = READ_ONCE(ticks_seen);

	while (READ_ONCE(ticks_seen) - first < HZ / 2)
		msleep(50);
}

static notrace void spin(void)
{
	start(t_spin);
}

static opaque void t_warn(void)
{
	WARN_ON(1);
	barrier();
}

static notrace void warn(void)
{
	EXPECT_EQ(call_through_chain(t_warn), true);
}

static opaque void t_oops(void)
{
	int *nowhere = NULL;

	OPTIMIZER_HIDE_VAR(nowhere);
	WRITE_ONCE(arrived, true);
	WRITE_ONCE(*nowhere, 0);
}

static notrace void oops(void)
{
	start(t_oops);
	kthread_stop_put(thread);
}

/* The compiler would like to set up no frame until after the load. */
static opaque int t_fault_early(int *p)
{
	/* The unwinder knows that there is no frame at the first instruction. */
	asm volatile("nop" : : : "memory");
	if (!READ_ONCE(*p))
		return 0;

	t_warn();
	return 1;
}

static opaque void t_oops_early(void)
{
	WRITE_ONCE(arrived, true);
	t_fault_early(NULL);
	barrier();
}

static notrace void oops_early(void)
{
	start(t_oops_early);
	kthread_stop_put(thread);
}

/* A tracepoint, known by its size, and a software event. */
static opaque void t_events(void)
{
	void *p = kmalloc(1237, GFP_KERNEL);

	OPTIMIZER_HIDE_VAR(p);
	msleep(20);
	kfree(p);
}

static notrace void events(void)
{
	EXPECT_EQ(call_through_chain(t_events), true);
}

static DEFINE_MUTEX(ring0);
static DEFINE_MUTEX(ring1);
static DEFINE_MUTEX(ring2);
static DEFINE_MUTEX(ring3);
static DEFINE_MUTEX(ring4);

/* Each call orders one more pair. The fifth makes lockdep print all of them. */
static opaque void t_lock(void)
{
	static struct mutex *const ring[] = { &ring0, &ring1, &ring2, &ring3, &ring4 };
	static int n;

	guard(mutex)(ring[n]);
	n = (n + 1) % ARRAY_SIZE(ring);
	guard(mutex)(ring[n]);
}

static notrace void lock(void)
{
	EXPECT_EQ(call_through_chain(t_lock), true);
}

static struct test_case cases[] = {
	{ "sleep", sleep },
	{ "spin", spin },
	{ "run_on", run_on },
	{ "stop", stop },
	{ "warn", warn },
	{ "oops", oops },
	{ "oops_early", oops_early },
	{ "events", events },
	{ "lock", lock },
	{}
};

TEST_CASES(cases);

MODULE_DESCRIPTION("Things for a stack walker to find");
MODULE_LICENSE("GPL");
