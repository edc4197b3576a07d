// SPDX-License-Identifier: GPL-2.0
/*
 * Where an ELFv2 function is entered. It begins with up to three parts:
 *
 *	addis	r2,r12,...	the global entry, which is the symbol's address
 *	addi	r2,r2,...
 *	mflr	r0		the local entry
 *	nop			the ftrace site
 *
 * A function that needs no TOC, as none does in a PC-relative kernel, lacks the
 * first two instructions. The mflr is there only with -mprofile-kernel. A local
 * call skips the global entry, and every call passes the other two.
 *
 * kallsyms does not keep a symbol's st_other, so this reads the instructions.
 */

#include <linux/ftrace.h>
#include <linux/kprobes.h>
#include <linux/text-patching.h>
#include <linux/uaccess.h>

#include <asm/function-entry.h>
#include <asm/ppc-opcode.h>

#define TOC_SETUP_SIZE	(2 * sizeof(u32))

static u32 read_insn(unsigned long addr)
{
	u32 insn;

	return get_kernel_nofault(insn, (u32 *)addr) ? 0 : insn;
}

/* The instruction at @addr as it would be without a kprobe, or 0. */
static u32 unprobed_insn(unsigned long addr)
{
#ifdef CONFIG_KPROBES
	u32 insn = read_insn(addr);
	struct kprobe *p;

	if (insn != BREAKPOINT_INSTRUCTION && !instr_is_branch_iform(ppc_inst(insn)))
		return insn;

	guard(rcu)();
	p = get_kprobe((void *)addr);
	if (p && !kprobe_ftrace(p))
		return p->opcode;

	/* There may have been a probe until just now, so read it again. */
#endif
	return read_insn(addr);
}

static bool is_toc_setup(unsigned long addr)
{
	u32 second = unprobed_insn(addr + sizeof(u32));
	u32 first;

	/* The large code model's, which Clang's modules keep. */
	if (second == PPC_RAW_ADD(_R2, _R2, _R12))
		return (unprobed_insn(addr) & OP_RT_RA_MASK) == PPC_RAW_LD(_R2, _R12, 0);

	if ((second & OP_RT_RA_MASK) != ADDI_R2_R2)
		return false;

	first = unprobed_insn(addr) & OP_RT_RA_MASK;
	return first == ADDIS_R2_R12 || first == LIS_R2;
}

/* The local entry of the @size bytes of function at @func. */
unsigned long ppc_local_entry(unsigned long func, unsigned long size)
{
	if (size > TOC_SETUP_SIZE && is_toc_setup(func))
		return func + TOC_SETUP_SIZE;

	return func;
}

/*
 * Its ftrace site, or 0. There may be others within @size, because a weak
 * function that was overridden keeps its site and loses its symbol.
 */
unsigned long ppc_ftrace_site(unsigned long func, unsigned long size)
{
#ifdef CONFIG_DYNAMIC_FTRACE_WITH_ARGS
	unsigned long site = ppc_local_entry(func, size);

	if (!IS_ENABLED(CONFIG_PPC_FTRACE_OUT_OF_LINE)) {
		if (unprobed_insn(site) != PPC_RAW_MFLR(_R0))
			return 0;
		site += sizeof(u32);

		/* Some compilers also store LR here. ftrace makes that a nop. */
		if (!ftrace_location_range(site, site) && unprobed_insn(site) == PPC_RAW_NOP())
			site += sizeof(u32);
	}

	if (site - func < size)
		return ftrace_location_range(site, site);
#endif
	return 0;
}

/*
 * The function whose local entry or ftrace site is at @entry. This is for a
 * probe's handler, so it does not search kallsyms. It need not, as the function
 * before cannot end in any of the instructions that are stepped back over.
 */
unsigned long ppc_global_entry(unsigned long entry)
{
	if (!IS_ENABLED(CONFIG_PPC_FTRACE_OUT_OF_LINE)) {
		unsigned long mflr = entry - sizeof(u32);

		if (unprobed_insn(mflr) == PPC_RAW_NOP())
			mflr -= sizeof(u32);
		if (unprobed_insn(mflr) == PPC_RAW_MFLR(_R0))
			entry = mflr;
	}

	if (is_toc_setup(entry - TOC_SETUP_SIZE))
		return entry - TOC_SETUP_SIZE;

	/* A kprobe can also be in the middle of the TOC setup. */
	return is_toc_setup(entry - sizeof(u32)) ? entry - sizeof(u32) : entry;
}
