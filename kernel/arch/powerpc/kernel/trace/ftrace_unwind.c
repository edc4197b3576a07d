// SPDX-License-Identifier: GPL-2.0
/*
 * Stack traces from the code between an ftrace site and its callback.
 *
 * The site moves the return address to r0 and makes a call of its own, before
 * the function has a frame. An interrupt in there finds neither the function's
 * caller in LR nor anything valid in the frames that the trampoline is building.
 */

#include <linux/ftrace.h>
#include <linux/module.h>
#include <linux/rcupdate.h>
#include <linux/text-patching.h>
#include <linux/uaccess.h>

#include <asm/ppc-opcode.h>
#include <asm/ptrace.h>
#include <asm/stacktrace.h>

/* In ftrace_entry.S, counted from ftrace_regs_caller. */
extern const u32 ftrace_trampolines_size;

#define STUB_INSNS		4
#define STUB_MTLR		2
#define LONG_BRANCH_SIZE	(IS_ENABLED(CONFIG_PPC64) ? 28 : 16)

/*
 * If @pc is in one of ftrace_init_ool_stub()'s stubs, return where that goes
 * back to in its function, and give the number of the instruction in @index.
 */
static unsigned long stub_target(unsigned long pc, int *index)
{
	u32 insn[STUB_INSNS];
	int i;

	if (!IS_ENABLED(CONFIG_PPC_FTRACE_OUT_OF_LINE))
		return 0;

	for (i = 0; i < STUB_INSNS; i++) {
		u32 *stub = (u32 *)pc - i;

		if (!copy_from_kernel_nofault(insn, stub, sizeof(insn)) &&
		    insn[0] == PPC_RAW_MFLR(_R0) && insn[STUB_MTLR] == PPC_RAW_MTLR(_R0) &&
		    instr_is_branch_iform(ppc_inst(insn[3]))) {
			*index = i;
			return branch_target(&stub[3]);
		}
	}

	return 0;
}

/* Whether @pc is in a stub that takes a site to a trampoline that is out of its range. */
static bool in_long_branch(unsigned long pc)
{
#ifdef CONFIG_MODULES
	struct module *mod;

	guard(rcu)();
	mod = __module_address(pc);
	if (mod)
		return pc - mod->arch.tramp < LONG_BRANCH_SIZE ||
		       pc - mod->arch.tramp_regs < LONG_BRANCH_SIZE;
#endif
	return pc - (unsigned long)ftrace_tramp_text < LONG_BRANCH_SIZE ||
	       (system_state < SYSTEM_FREEING_INITMEM &&
		pc - (unsigned long)ftrace_tramp_init < LONG_BRANCH_SIZE);
}

static bool in_trampolines(unsigned long pc)
{
	/* ftrace_stub() lies among them, but is an ordinary function. */
	return pc - (unsigned long)ftrace_regs_caller < ftrace_trampolines_size &&
	       pc != (unsigned long)ftrace_stub;
}

/* How much a trampoline has pushed at @pc shows in what it does with r1 next. */
static unsigned long pushed_at(const u32 *pc)
{
	for (;; pc++) {
		switch (*pc) {
		case PPC_RAW_STLU(_R1, _R1, -STACK_SWITCH_FRAME_SIZE):
			return STACK_FRAME_MIN_SIZE;
		case PPC_RAW_ADDI(_R1, _R1, STACK_SWITCH_FRAME_SIZE + STACK_FRAME_MIN_SIZE):
			return STACK_SWITCH_FRAME_SIZE + STACK_FRAME_MIN_SIZE;
		case PPC_RAW_STLU(_R1, _R1, -STACK_FRAME_MIN_SIZE):
		case PPC_RAW_BLR():
		case PPC_RAW_BCTR():
			return 0;
		}
	}
}

/**
 * ftrace_unwind_site - find the calls that lead to an interrupted ftrace site
 * @regs: the registers at the interrupt
 * @ips: receives the addresses, of which the last is in the function's caller
 * @sp: receives the frame of that caller
 *
 * Stubs have no name of their own, so the traced function stands for them.
 *
 * Return: the number of addresses, or 0 if LR and the back chain will do.
 */
int __no_sanitize_address ftrace_unwind_site(const struct pt_regs *regs,
					     unsigned long ips[FTRACE_UNWIND_MAX],
					     unsigned long *sp)
{
	/* Another task may wake up and overwrite @regs. */
	unsigned long pc = READ_ONCE_NOCHECK(regs->nip);
	unsigned long caller = regs->gpr[0], frame = regs->gpr[1], function;
	int index, nr = 0;

	function = stub_target(pc, &index);
	if (function) {
		if (index != STUB_MTLR)
			caller = regs->link;
	} else {
		if (in_trampolines(pc)) {
			/*
			 * From the callback onwards, the frames are whole. Registers
			 * that a callback makes up for its caller have no LR.
			 */
			if (!regs->link || in_trampolines(regs->link))
				return 0;

			ips[nr++] = pc;
			frame += pushed_at((u32 *)pc);
		} else if (!in_long_branch(pc)) {
			return 0;
		}

		/* Without a stub to go back through, a trampoline restores LR and leaves by CTR. */
		if (!IS_ENABLED(CONFIG_PPC_FTRACE_OUT_OF_LINE) && regs->link == caller)
			function = regs->ctr;
		else
			function = stub_target(regs->link, &index) ?: regs->link;
	}

	/* A function that has been overridden goes straight to its caller. */
	if (function != caller)
		ips[nr++] = function;
	ips[nr++] = caller;
	*sp = frame;

	return nr;
}
