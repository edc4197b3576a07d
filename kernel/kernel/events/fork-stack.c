// SPDX-License-Identifier: GPL-2.0
/*
 * Keep the stack of a forked child readable for samples.
 *
 * fork() marks the child's pages as old. Where the hardware has no accessed bit,
 * an old page faults, and a sample cannot take a fault. The frames that the child
 * has inherited, and seldom returns to, would be missing from all its samples.
 */
#include <linux/mm.h>
#include <linux/pagemap.h>
#include <linux/perf_event.h>
#include <linux/sched/task_stack.h>
#include <linux/slab.h>
#include <linux/task_work.h>

#include "internal.h"

static void touch_stack(struct callback_head *work)
{
	struct vm_area_struct *vma;
	unsigned long sp, size = 0;

	kfree(work);
	if (current->flags & PF_EXITING)
		return;

	sp = perf_user_stack_pointer(task_pt_regs(current));
	mmap_read_lock(current->mm);
	vma = vma_lookup(current->mm, sp);
	/* No stack dump is larger. */
	if (vma && vma_is_anonymous(vma))
		size = min_t(unsigned long, vma->vm_end - sp, USHRT_MAX);
	mmap_read_unlock(current->mm);

	fault_in_readable((char __user *)sp, size);
}

/* @child has not run yet. It reads its stack on its way to user space. */
void perf_fork_user_stack(struct task_struct *child)
{
	struct callback_head *work;

	if (arch_has_hw_pte_young() || !arch_perf_have_user_stack_dump() ||
	    !child->mm || child->mm == current->mm)
		return;

	work = kmalloc_obj(*work);
	if (!work)
		return;

	init_task_work(work, touch_stack);
	if (task_work_add(child, work, TWA_RESUME))
		kfree(work);
}
