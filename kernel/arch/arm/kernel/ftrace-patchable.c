// SPDX-License-Identifier: GPL-2.0-only
/*
 * Dynamic ftrace on the sites that -fpatchable-function-entry leaves in front
 * of each function's prologue.
 *
 *		compiled	disabled	enabled
 *
 * A32	+0	nop		mov ip, lr	mov ip, lr
 *	+4	nop		nop		bl trampoline
 *
 * T32	+0	nop		b +8		nop
 *	+2	nop		mov ip, lr	mov ip, lr
 *	+4	nop; nop	bl trampoline	bl trampoline
 *
 * A site is taken from "compiled" to "disabled" before it can run on another
 * CPU. From then on only one instruction changes, the switch, and only between
 * encodings that ARMv7 lets one CPU write while another executes them.
 *
 * With DYNAMIC_FTRACE_WITH_CALL_OPS, the word at -4 points to the ftrace_ops
 * that the trampoline calls. A site that has been disabled has ftrace_nop_ops.
 */

#include <linux/ftrace.h>
#include <linux/module.h>
#include <linux/smp.h>
#include <linux/text-patching.h>
#include <linux/uaccess.h>

#include <asm/cputype.h>
#include <asm/insn.h>
#include <asm/opcodes.h>
#include <asm/sections.h>
#include <asm/smp_plat.h>
#include <asm/system_info.h>

#define IS_T32		IS_ENABLED(CONFIG_THUMB2_KERNEL)

#define A32_NOP		0xe320f000
#define A32_MOV_R0_R0	0xe1a00000
#define A32_MOV_IP_LR	0xe1a0c00e

#define T16_NOP		0xbf00
#define T16_MOV_R8_R8	0x46c0
#define T16_MOV_IP_LR	0x46f4
#define T16_SKIP_SITE	0xe002

/* Where things are in a site. */
#define SITE_MOV	(IS_T32 ? 2 : 0)
#define SITE_CALL	4
#define SITE_SWITCH	(IS_T32 ? 0 : SITE_CALL)

/* The size of the switch, and of each of the compiler's NOPs. */
#define SWITCH_SIZE	(IS_T32 ? 2 : 4)

/* The top three bits of the cache type register, from ARMv7 on. */
#define CTR_FORMAT_V7	4

static bool can_patch_live(void)
{
	/* An ARM1176 has ARMv7's MMU, which is all that cpu_architecture() asks. */
	return cpu_architecture() >= CPU_ARCH_ARMv7 &&
	       read_cpuid_cachetype() >> 29 == CTR_FORMAT_V7 &&
	       !cache_ops_need_broadcast();
}

static int read_insn(unsigned long addr, u32 *insn)
{
	u16 half;
	u32 word;

	if (IS_T32) {
		if (get_kernel_nofault(half, (u16 *)addr))
			return -EFAULT;
		*insn = __mem_to_opcode_thumb16(half);
	} else {
		if (get_kernel_nofault(word, (u32 *)addr))
			return -EFAULT;
		*insn = __mem_to_opcode_arm(word);
	}

	return 0;
}

static u32 site_branch(struct dyn_ftrace *rec, unsigned long target)
{
	return arm_gen_branch_link(rec->ip + SITE_CALL, target, false);
}

/*
 * The instruction that calls @trampoline from @rec, or 0 if there is no way
 * there. Only __init code is sent through the __init veneers.
 */
static u32 __ref site_call(struct dyn_ftrace *rec, unsigned long trampoline)
{
	const struct ftrace_veneers *veneers;
	u32 insn = site_branch(rec, trampoline);

	if (insn)
		return insn;

#ifdef CONFIG_ARM_MODULE_PLTS
	if (rec->arch.mod)
		return site_branch(rec, get_module_plt(rec->arch.mod, rec->ip,
						       trampoline));
#endif

	veneers = is_kernel_inittext(rec->ip) ? &ftrace_init_veneers :
						&ftrace_text_veneers;
	if (trampoline == FTRACE_ADDR)
		return site_branch(rec, (unsigned long)veneers->caller);

	return site_branch(rec, (unsigned long)veneers->regs_caller);
}

static u32 switch_on(struct dyn_ftrace *rec, unsigned long trampoline)
{
	return IS_T32 ? T16_NOP : site_call(rec, trampoline);
}

static u32 switch_off(void)
{
	if (IS_T32)
		return T16_SKIP_SITE;

	/* Only the real NOP may be patched live, and older CPUs lack it. */
	return can_patch_live() ? A32_NOP : A32_MOV_R0_R0;
}

static int set_switch(struct dyn_ftrace *rec, u32 old, u32 new)
{
	unsigned long addr = rec->ip + SITE_SWITCH;
	u32 insn;

	if (read_insn(addr, &insn))
		return -EFAULT;
	if (insn != old || !new)
		return -EINVAL;

	if (new != old)
		__patch_text((void *)addr, new);

	return 0;
}

static int check_compiled_site(unsigned long site)
{
	int offset;
	u32 insn;

	if (FTRACE_SITE_OPS_SIZE && !IS_ALIGNED(site, sizeof(long)))
		return -EINVAL;

	for (offset = -FTRACE_SITE_OPS_SIZE; offset < MCOUNT_INSN_SIZE; offset += SWITCH_SIZE) {
		if (read_insn(site + offset, &insn))
			return -EFAULT;

		/* What "nop" assembles to depends on -march. */
		if (insn != (IS_T32 ? T16_NOP : A32_NOP) &&
		    insn != (IS_T32 ? T16_MOV_R8_R8 : A32_MOV_R0_R0))
			return -EINVAL;
	}

	return 0;
}

/*
 * Take the kernel's sites that reach no trampoline out of the table, so that
 * their functions are like notrace ones. ftrace skips zeroes, which sort first.
 */
int __init ftrace_dyn_arch_init(void)
{
	extern unsigned long __start_mcount_loc[], __stop_mcount_loc[];
	unsigned long *entry = __stop_mcount_loc, *kept = entry;

	while (entry > __start_mcount_loc) {
		unsigned long addr = *--entry;
		struct dyn_ftrace rec = { .ip = ftrace_call_adjust(addr) };

		*entry = 0;
		if (site_call(&rec, FTRACE_ADDR) && site_call(&rec, FTRACE_REGS_ADDR))
			*--kept = addr;
		else if (is_kernel_text(rec.ip) || is_kernel_inittext(rec.ip))
			pr_warn_once("ftrace: %ps and others are out of branch range and cannot be traced\n",
				     (void *)rec.ip);
	}

	return 0;
}

/*
 * This runs on the boot CPU with interrupts off, or on a module that has not
 * run yet. In both cases the text is still writable.
 */
int ftrace_init_nop(struct module *mod, struct dyn_ftrace *rec)
{
	void *site = (void *)rec->ip;
	u32 call;
	int ret;

#ifdef CONFIG_ARM_MODULE_PLTS
	rec->arch.mod = mod;
#endif

	ret = check_compiled_site(rec->ip);
	if (ret)
		return ret;

	call = site_call(rec, FTRACE_ADDR);
	if (!call || !site_call(rec, FTRACE_REGS_ADDR))
		return -EINVAL;

	/* The switch first, in case patching runs the function being patched. */
	__patch_text_early(site + SITE_SWITCH, switch_off());
	__patch_text_early(site + SITE_MOV,
			   IS_T32 ? T16_MOV_IP_LR : A32_MOV_IP_LR);
	if (IS_T32)
		__patch_text_early(site + SITE_CALL, call);

	return 0;
}

static void set_site_ops(struct dyn_ftrace *rec, bool enabled)
{
#ifdef CONFIG_DYNAMIC_FTRACE_WITH_CALL_OPS
	unsigned long *word = (unsigned long *)(rec->ip - FTRACE_SITE_OPS_SIZE);
	const struct ftrace_ops *ops = NULL;

	if (!enabled)
		ops = &ftrace_nop_ops;
	else if (rec->flags & FTRACE_FL_CALL_OPS_EN)
		ops = ftrace_find_unique_ops(rec);
	if (!ops)
		ops = &ftrace_list_ops;

	if (*word != (unsigned long)ops)
		patch_text_data(word, (unsigned long)ops);

	/* A CPU that runs the new switch must not load an older pointer. */
	dsb(ishst);
#endif
}

int ftrace_make_call(struct dyn_ftrace *rec, unsigned long addr)
{
	set_site_ops(rec, true);

	return set_switch(rec, switch_off(), switch_on(rec, addr));
}

int ftrace_modify_call(struct dyn_ftrace *rec, unsigned long old_addr,
		       unsigned long addr)
{
	set_site_ops(rec, true);

	return set_switch(rec, switch_on(rec, old_addr), switch_on(rec, addr));
}

int ftrace_make_nop(struct module *mod, struct dyn_ftrace *rec,
		    unsigned long addr)
{
	/* Leave no pointer to an ftrace_ops that may be about to be freed. */
	set_site_ops(rec, false);

	return set_switch(rec, switch_on(rec, addr), switch_off());
}

#ifdef CONFIG_DYNAMIC_FTRACE_WITH_CALL_OPS
int ftrace_update_ftrace_func(ftrace_func_t func)
{
	/* Each site names its own. */
	return 0;
}
#endif

void arch_ftrace_update_code(int command)
{
	if (can_patch_live())
		ftrace_modify_all_code(command | FTRACE_MAY_SLEEP);
	else
		ftrace_run_stop_machine(command);
}

void ftrace_arch_code_modify_post_process(void)
{
	/*
	 * The other CPUs' caches are up to date, but they may go on running the
	 * old instructions until they synchronize, which an interrupt does.
	 */
	kick_all_cpus_sync();
}

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
/*
 * Hook the return of the function at @self. Its LR is still in the
 * trampoline's own frame, so there is nothing to search for and the write
 * cannot fault. A stack walk finds the call again by the SP at its entry.
 */
static void prepare_ftrace_return(unsigned long self, struct ftrace_regs *fregs)
{
	struct pt_regs *regs = &arch_ftrace_regs(fregs)->regs;

	if (unlikely(atomic_read(&current->tracing_graph_pause)))
		return;

	if (!function_graph_enter_regs(regs->ARM_lr, self, 0,
				       (unsigned long *)regs->ARM_sp, fregs))
		regs->ARM_lr = (unsigned long)return_to_handler;
}

void ftrace_graph_func(unsigned long ip, unsigned long parent_ip,
		       struct ftrace_ops *op, struct ftrace_regs *fregs)
{
	prepare_ftrace_return(ip, fregs);
}
#endif
