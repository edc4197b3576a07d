// SPDX-License-Identifier: GPL-2.0
/* Calls whose arguments are strings, files, and things that only look like them. */
#include <linux/file.h>
#include <linux/io.h>
#include <linux/irq_work.h>
#include <linux/mman.h>
#include <linux/module.h>
#include <linux/of_address.h>
#include <linux/proc_fs.h>
#include <linux/slab.h>
#include <linux/vmalloc.h>

#include "opaque.h"

/* In a PL011, a register that reads as the string "\x11". */
#define PERIPHERAL_ID	0xfe0

static struct resource uart;

static opaque void s_text(int nr, const char *text) { barrier(); }
static opaque void s_two(const char *from, int flags, const char *to) { barrier(); }
static opaque void s_counted(const char *buf, size_t max) { barrier(); }
static opaque void s_output(char *buf, struct path *path) { barrier(); }
static opaque void s_name(struct filename *name) { barrier(); }
static opaque void s_files(struct file *file, const struct path *path, struct dentry *dentry)
{
	barrier();
}

/* On ARM @text is in the fifth word, and the third is half of @wide. */
static opaque void s_wide(int nr, u64 wide, const char *text) { barrier(); }

static void in_interrupt_handler(struct irq_work *work)
{
	s_text(0, "interrupt");
}

static void call_with_strings(struct file *file, char *page)
{
	struct irq_work work = IRQ_WORK_INIT_HARD(in_interrupt_handler);
	char *heap = kstrdup("heap", GFP_KERNEL);
	struct path path = file->f_path;
	char stack[] = "stack";

	s_text(0, "constant");
	s_text(0, stack);
	s_text(0, heap);
	kfree_sensitive(heap);
	strscpy(page, "vmalloc", PAGE_SIZE);
	s_text(0, page);
	s_text(0, "");
	s_text(0, "\"\\\n\033\xc3\xa9 */");
	s_two("one", 0, "other");
	s_files(file, &path, path.dentry->d_parent);

	memset(page, 'x', PAGE_SIZE);
	s_text(0, page);
	s_text(0, page + PAGE_SIZE - 3);

	irq_work_queue(&work);
	irq_work_sync(&work);
}

static void call_with_others(struct file *file, char *page)
{
	struct path path = file->f_path;

	s_text(0, NULL);
	s_text(0, ERR_PTR(-ENOENT));
	s_text(0, page + PAGE_SIZE);
	s_counted("counted", 3);
	strscpy(page, "stale", PAGE_SIZE);
	s_output(page, &path);
	s_wide(0, (unsigned long)"wide", NULL);
	s_files(NULL, ERR_PTR(-ENOENT), memset(page, 0x55, PAGE_SIZE));
}

/* As getname() has it while it finds room for a long name: full, and with no NUL. */
static void call_with_full_name(char *page)
{
	struct filename *name = memset(page, 'y', PAGE_SIZE);

	memset(name, 'x', sizeof(*name));
	name->name = name->iname;
	s_name(name);
}

static int call_with_device(struct file *file)
{
	struct device_node *node = of_find_compatible_node(NULL, NULL, "arm,pl011");
	int ret = of_address_to_resource(node, 0, &uart);
	void __iomem *regs = ret ? NULL : ioremap(uart.start, PAGE_SIZE);
	unsigned long user;

	of_node_put(node);
	if (!regs)
		return -ENODEV;

	s_text(0, (const char __force *)regs + PERIPHERAL_ID);
	s_files(NULL, NULL, (void __force *)regs);
	iounmap(regs);

	user = vm_mmap(file, 0, PAGE_SIZE, PROT_READ, MAP_PRIVATE, 0);
	if (IS_ERR_VALUE(user))
		return user;

	s_text(0, (const char *)user + PERIPHERAL_ID);
	return vm_munmap(user, PAGE_SIZE);
}

static int strings_mmap(struct file *file, struct vm_area_struct *vma)
{
	return io_remap_pfn_range(vma, vma->vm_start, PHYS_PFN(uart.start), PAGE_SIZE,
				  pgprot_noncached(vma->vm_page_prot));
}

static ssize_t strings_write(struct file *file, const char __user *text, size_t len, loff_t *pos)
{
	char *page = vmalloc(PAGE_SIZE);
	char which = 0;
	int ret = 0;

	if (!page || get_user(which, text))
		ret = -ENOMEM;
	else if (which == 's')
		call_with_strings(file, page);
	else if (which == 'o')
		call_with_others(file, page);
	else if (which == 'n')
		call_with_full_name(page);
	else
		ret = call_with_device(file);

	vfree(page);
	return ret ?: len;
}

static const struct proc_ops strings_ops = {
	.proc_write	= strings_write,
	.proc_mmap	= strings_mmap,
};

static int __init strings_init(void)
{
	return proc_create("strings", 0600, NULL, &strings_ops) ? 0 : -ENOMEM;
}
module_init(strings_init);

static void __exit strings_exit(void)
{
	remove_proc_entry("strings", NULL);
}
module_exit(strings_exit);

MODULE_DESCRIPTION("Passes strings and bad pointers");
MODULE_LICENSE("GPL");
