// SPDX-License-Identifier: GPL-2.0
/*
 * Show a sample the return addresses that uretprobes have replaced.
 *
 * All of a task's uretprobes share one trampoline, and copies of its address stay
 * behind in dead stack slots. So the address alone does not say which call it
 * stands for. Where it is does: a function saves its return address near the
 * stack pointer that it was entered with, which its return_instance has.
 *
 * This runs in any context, on the current task's own list.
 */
#include <linux/perf_event.h>
#include <linux/perf_regs.h>
#include <linux/perf_uretprobe.h>

#include "internal.h"

/* A return address is saved among the first bytes of a frame. */
#define CLOSE_TO_ENTRY	32

/**
 * perf_arch_uretprobe_reach - Say where a function may save its return address.
 *
 * Return: How many bytes above its stack pointer on entry the slot can end. It
 * is negative if the architecture has not said, and samples are then not changed.
 */
int __weak perf_arch_uretprobe_reach(void)
{
	return -1;
}

static bool is_trampoline(unsigned long value)
{
	/* A new child has calls before it has a trampoline, whose address is then -1. */
	return current->utask && current->mm && perf_arch_uretprobe_reach() >= 0 &&
	       value != -1UL && value == uprobe_get_trampoline_vaddr();
}

/*
 * The innermost call that was entered with a stack pointer of at least @sp. Those
 * that come before it in the list are its callees, or were left by longjmp(). One
 * of those can be higher, on another stack, so a call that is close comes first.
 */
static struct return_instance *find_call(unsigned long sp)
{
	struct return_instance *ri, *far = NULL;

	for (ri = READ_ONCE(current->utask->return_instances); ri; ri = ri->next) {
		if (ri->stack - sp <= CLOSE_TO_ENTRY)
			return ri;
		if (!far && ri->stack > sp)
			far = ri;
	}
	return far;
}

/* The link register is changed a little before the call is added to the list. */
static bool may_be_hijacking(struct pt_regs *regs)
{
	void __user *pc = (void __user *)instruction_pointer(regs);
	uprobe_opcode_t insn;

	if (current->utask->auprobe || copy_from_user_nofault(&insn, pc, sizeof(insn)))
		return false;
	if (is_trap_insn(&insn))
		return true;

	/* An instruction set can have a breakpoint of two bytes as well. */
	insn = (u16)insn;
	return is_trap_insn(&insn);
}

/*
 * Each of the next three returns the address that @value stands for. That is
 * @value, unless it is the trampoline, and 0 if it then belongs to no call.
 */

/* @value is in one of the user registers @regs. */
unsigned long perf_uretprobe_in_reg(unsigned long value, struct pt_regs *regs)
{
	unsigned long sp = user_stack_pointer(regs);
	struct return_instance *ri;

	if (!is_trampoline(value))
		return value;

	ri = find_call(sp);
	if (!ri || (ri->stack != sp && may_be_hijacking(regs)))
		return 0;
	return ri->orig_ret_vaddr;
}

/* @value is at the address @slot. */
unsigned long perf_uretprobe_on_stack(unsigned long value, unsigned long slot)
{
	struct return_instance *ri;

	if (!is_trampoline(value))
		return value;

	ri = find_call(slot + 1 - perf_arch_uretprobe_reach());
	return ri ? ri->orig_ret_vaddr : 0;
}

/* @value is the return address of a function that was entered with the stack pointer @sp. */
unsigned long perf_uretprobe_of_frame(unsigned long value, unsigned long sp)
{
	struct return_instance *ri;

	if (!is_trampoline(value))
		return value;

	ri = find_call(sp);
	return ri && ri->stack == sp ? ri->orig_ret_vaddr : 0;
}

/**
 * perf_uretprobe_fix_dump - Put the return addresses back in a copy of the stack.
 * @dump: A copy of the output handle, from before the stack was written to it.
 * @sp: The address that the stack was copied from.
 * @size: How many bytes were copied.
 */
void perf_uretprobe_fix_dump(struct perf_output_handle *dump, unsigned long sp, u64 size)
{
	size_t word = perf_reg_abi(current) == PERF_SAMPLE_REGS_ABI_32 ? 4 : 8;
	unsigned long trampoline = uprobe_get_trampoline_vaddr();

	/* No word may span two pages of the buffer. */
	if (perf_arch_uretprobe_reach() < 0 || !IS_ALIGNED(sp | (unsigned long)dump->addr, word))
		return;

	for (; size >= word; size -= word, sp += word) {
		u32 *narrow = dump->addr;
		u64 *wide = dump->addr;

		if (word == 4 && *narrow == trampoline)
			*narrow = perf_uretprobe_on_stack(trampoline, sp) ?: trampoline;
		else if (word == 8 && *wide == trampoline)
			*wide = perf_uretprobe_on_stack(trampoline, sp) ?: trampoline;

		__output_skip(dump, NULL, word);
	}
}
