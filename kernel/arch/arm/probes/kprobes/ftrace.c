// SPDX-License-Identifier: GPL-2.0-only
/*
 * Kprobes on the entry of a function, where ftrace owns the instructions.
 */

#include <linux/ftrace.h>
#include <linux/irqflags.h>
#include <linux/kprobes.h>

#include "core.h"

/*
 * A site does nothing that the function can see, so a probe anywhere in it is
 * a probe on the function's entry. That includes the odd address that a
 * pointer to a Thumb function has. It also includes the end of the site, which
 * is where DWARF begins the function, and so where tools put such a probe.
 */
bool kprobe_in_ftrace_site(unsigned long addr, unsigned long offset)
{
	bool aligned = IS_ENABLED(CONFIG_THUMB2_KERNEL) || IS_ALIGNED(offset, 4);

	return (offset & ~1UL) <= MCOUNT_INSN_SIZE && aligned &&
	       ftrace_location_range(addr, addr) == addr;
}

int arch_prepare_kprobe_ftrace(struct kprobe *p)
{
	/* There is no instruction to step, so there is no slot to free. */
	p->ainsn.insn = NULL;

	return 0;
}

static nokprobe_inline void run_handlers(struct kprobe *p, struct pt_regs *regs)
{
	struct kprobe_ctlblk *kcb = get_kprobe_ctlblk();
	unsigned long resume = regs->ARM_pc;

	__this_cpu_write(current_kprobe, p);
	kcb->kprobe_status = KPROBE_HIT_ACTIVE;

	regs->ARM_pc = (unsigned long)p->addr;
	if (!p->pre_handler || !p->pre_handler(p, regs)) {
		regs->ARM_pc = resume;
		if (p->post_handler) {
			kcb->kprobe_status = KPROBE_HIT_SSDONE;
			p->post_handler(p, regs, 0);
		}
	} else if (regs->ARM_pc == regs->ARM_lr) {
		/*
		 * The handler makes the function return at once. Do that with
		 * a real return, since the graph tracer may yet change LR.
		 */
		regs->ARM_pc = (unsigned long)ftrace_stub;
	}

	__this_cpu_write(current_kprobe, NULL);
}

void kprobe_ftrace_handler(unsigned long ip, unsigned long parent_ip,
			   struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	struct pt_regs *regs = ftrace_get_regs(fregs);
	unsigned long flags, hook, *saved_lr;
	struct kprobe *p;
	int bit;

	/* A task may have entered the other trampoline before the probe was set. */
	if (unlikely(kprobe_ftrace_disabled || !regs))
		return;

	bit = ftrace_test_recursion_trylock(ip, parent_ip);
	if (bit < 0)
		return;

	/* As for a breakpoint, so that an interrupt's probes are not missed. */
	local_irq_save(flags);

	p = get_kprobe((kprobe_opcode_t *)ip);
	if (unlikely(!p) || kprobe_disabled(p))
		goto out;

	if (kprobe_running()) {
		kprobes_inc_nmissed_count(p);
		goto out;
	}

	/*
	 * Whichever of the two ftrace calls first, a probe sees the real return
	 * address, and a kretprobe's hook goes beneath the graph tracer's.
	 */
	hook = regs->ARM_lr;
	saved_lr = kprobe_graph_saved_lr(regs);
	if (saved_lr)
		regs->ARM_lr = *saved_lr;

	run_handlers(p, regs);

	if (saved_lr) {
		*saved_lr = regs->ARM_lr;
		regs->ARM_lr = hook;
	}
out:
	local_irq_restore(flags);
	ftrace_test_recursion_unlock(bit);
}
NOKPROBE_SYMBOL(kprobe_ftrace_handler);
