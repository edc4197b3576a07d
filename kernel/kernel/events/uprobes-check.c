// SPDX-License-Identifier: GPL-2.0
/*
 * An instruction is analysed when its breakpoint is first written. That may be
 * in some later mmap(), which has nobody to report a failure to. So look at the
 * file while the user who asks for the probe is still there.
 */

#include <linux/cred.h>
#include <linux/file.h>
#include <linux/fs.h>
#include <linux/pagemap.h>
#include <linux/shmem_fs.h>
#include <linux/slab.h>
#include <linux/uprobes.h>

/**
 * uprobe_check - ask whether a place in a file can be probed
 * @path: the file
 * @offset: as for uprobe_register()
 *
 * What uprobe_register() refuses by itself is left to it. So is a file that a
 * security module or the file system does not let the caller read, since that
 * is no condition for probing one.
 *
 * Return: -EOPNOTSUPP, with the reason in the kernel's log, if the architecture
 * cannot probe that place. Otherwise 0 or -ENOMEM.
 */
int uprobe_check(const struct path *path, loff_t offset)
{
	struct address_space *mapping = d_real_inode(path->dentry)->i_mapping;
	bool compact = offset & UPROBE_COMPACT;
	loff_t start = max_t(loff_t, offset - compact - UPROBE_CHECK_BYTES / 2, 0), pos = start;
	const char *reason;
	struct file *file;
	ssize_t size;

	if (!IS_ALIGNED(offset - compact, uprobe_swbp_size(compact)) ||
	    (!mapping->a_ops->read_folio && !shmem_mapping(mapping)))
		return 0;

	void *text __free(kfree) = kzalloc(UPROBE_CHECK_BYTES, GFP_KERNEL);
	if (!text)
		return -ENOMEM;

	file = kernel_file_open(path, O_RDONLY | O_LARGEFILE | O_NOATIME | O_NONBLOCK,
				current_cred());
	size = PTR_ERR_OR_ZERO(file);
	if (!size) {
		size = kernel_read(file, text, UPROBE_CHECK_BYTES, &pos);
		/* One system call may check a great many places. */
		__fput_sync(file);
	}
	if (size < 0)
		pr_info("uprobe: cannot read %pd to check a probe: %zd\n", path->dentry, size);
	if (size <= offset - start)
		return 0;

	reason = arch_uprobe_check(text, offset - start);
	if (!reason)
		return 0;

	pr_info("uprobe: cannot probe %pd at %#llx: %s\n", path->dentry, offset, reason);
	return -EOPNOTSUPP;
}
