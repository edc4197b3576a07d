// SPDX-License-Identifier: GPL-2.0
/* A driver that gets stuck or crashes, in known functions with known arguments. */
#include <linux/completion.h>
#include <linux/delay.h>
#include <linux/sched/signal.h>

#include "cases.h"

static DECLARE_COMPLETION(answer);
static int *no_register;
static int calls;

static opaque void m_prepare(int step)
{
	calls += step;
}

static opaque void m_wait(int channel)
{
	wait_for_completion(&answer);
	calls++;
}

static opaque void m_poll(int tries)
{
	while (!try_wait_for_completion(&answer))
		msleep(100);
	calls++;
}

static opaque void m_spin(int bit)
{
	while (!READ_ONCE(answer.done))
		cpu_relax();
	calls++;
}

static opaque void m_give_up(int code)
{
	if (code)
		panic("the device failed with %d", code);
	calls++;
}

static opaque void m_read_register(int offset)
{
	calls += READ_ONCE(no_register[offset]);
}

static opaque void m_assert(int value)
{
	BUG_ON(value);
	calls++;
}

static opaque void m_transfer(void (*last)(int), int argument)
{
	m_prepare(1);
	m_prepare(2);
	last(argument);
	m_prepare(3);
}

static notrace void hang(void)
{
	m_transfer(m_wait, 7);
}

static notrace void poll(void)
{
	m_transfer(m_poll, 8);
}

static notrace void spin(void)
{
	m_transfer(m_spin, 4);
}

static notrace void hog(void)
{
	preempt_disable();
	m_transfer(m_spin, 3);
	preempt_enable();
}

/* As the last part of execve() does, this keeps out those who read the task's files in /proc. */
static notrace void hang_in_exec(void)
{
	down_write(&current->signal->exec_update_lock);
	m_transfer(m_wait, 2);
	up_write(&current->signal->exec_update_lock);
}

static notrace void give_up(void)
{
	m_transfer(m_give_up, 9);
}

static notrace void release(void)
{
	complete_all(&answer);
}

static notrace void oops(void)
{
	m_transfer(m_read_register, 5);
}

static notrace void bug(void)
{
	m_transfer(m_assert, 6);
}

static struct test_case cases[] = {
	{ "hang", hang },
	{ "poll", poll },
	{ "spin", spin },
	{ "hog", hog },
	{ "exec", hang_in_exec },
	{ "panic", give_up },
	{ "release", release },
	{ "oops", oops },
	{ "bug", bug },
	{}
};

/* The kernel holds a lock while a parameter is written, and several tasks are to be stuck. */
static notrace int run_unlocked(const char *name, const struct kernel_param *kp)
{
	int ret;

	kernel_param_unlock(THIS_MODULE);
	ret = run_ops.set(name, kp);
	kernel_param_lock(THIS_MODULE);
	return ret;
}

static const struct kernel_param_ops unlocked_ops = { .set = run_unlocked };

module_param_cb(run, &unlocked_ops, cases, 0200);

MODULE_DESCRIPTION("Get stuck or crash in traced code");
MODULE_LICENSE("GPL");
