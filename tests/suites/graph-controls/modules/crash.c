// SPDX-License-Identifier: GPL-2.0
/* A driver that crashes in several ways, each just after it has called c_prepare(). */
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/uaccess.h>
#include <linux/vmalloc.h>

#include "opaque.h"

#ifdef CONFIG_ARM
#include <asm/opcodes.h>
#define UNDEFINED	__inst_arm_thumb16(0xe7f077f7, 0xde77)
#else
#define UNDEFINED	".long 0"
#endif

/* The second is the guard page of an area from vmalloc(). */
static int *nowhere, *unmapped;

static opaque void c_prepare(void)
{
	barrier();
}

static opaque void c_crash(const char *how)
{
	int value;

	c_prepare();

	if (sysfs_streq(how, "null"))
		WRITE_ONCE(*READ_ONCE(nowhere), 1);
	else if (sysfs_streq(how, "wild"))
		WRITE_ONCE(*unmapped, 1);
	else if (sysfs_streq(how, "call"))
		((void (*)(void))READ_ONCE(nowhere))();
	else if (sysfs_streq(how, "bug"))
		BUG();
	else if (sysfs_streq(how, "undefined"))
		asm volatile(UNDEFINED);
	else if (sysfs_streq(how, "panic"))
		panic("as the test asked");
	else if (sysfs_streq(how, "warn"))
		WARN_ON(1);
	else if (sysfs_streq(how, "fixed"))
		copy_from_kernel_nofault(&value, unmapped, sizeof(value));

	barrier();
}

/* Not a module parameter, whose lock the task would die holding. */
static ssize_t crash_write(struct file *file, const char __user *text, size_t len, loff_t *pos)
{
	char how[16] = "";

	if (len >= sizeof(how) || copy_from_user(how, text, len))
		return -EINVAL;

	c_crash(how);
	return len;
}

static const struct proc_ops crash_ops = { .proc_write = crash_write };

static int __init crash_init(void)
{
	void *page = vmalloc(PAGE_SIZE);

	if (!page)
		return -ENOMEM;

	unmapped = page + PAGE_SIZE;
	return proc_create("crash", 0200, NULL, &crash_ops) ? 0 : -ENOMEM;
}
module_init(crash_init);

MODULE_DESCRIPTION("Crashes on request");
MODULE_LICENSE("GPL");
