// SPDX-License-Identifier: GPL-2.0-only
/*
 * How a probed Thumb instruction is run.
 *
 * One that uses the PC but not memory is simulated. Any other is stepped, so that
 * the CPU makes its accesses and takes its faults. If it uses the PC, its copy is
 * rewritten to use a register that is borrowed for the step.
 */

#include <linux/bitfield.h>
#include <linux/uprobes.h>

#include <asm/cputype.h>
#include <asm/system_info.h>

#include "../decode-thumb.h"
#include "core.h"

#define T32_RN		GENMASK(19, 16)
#define T32_RT		GENMASK(15, 12)
#define T32_RM		GENMASK(3, 0)

#define REG_LR		14
#define REG_PC		15

static struct arch_uprobe *to_auprobe(struct arch_probes_insn *asi)
{
	return container_of(asi, struct arch_uprobe, asi);
}

static void set_copy(struct arch_uprobe *auprobe, probes_opcode_t insn)
{
	u16 copy[3] = {}, *next = copy;

	if (is_wide_instruction(insn))
		*next++ = __opcode_to_mem_thumb16(__opcode_thumb32_first(insn));
	*next++ = __opcode_to_mem_thumb16(__opcode_thumb32_second(insn));
	*next = __opcode_to_mem_thumb16(UPROBE_SS_THUMB_INSN);
	memcpy(auprobe->ixol, copy, sizeof(copy));
}

/* Step @insn with @reg in the PC's place, and then call @finish, if there is one. */
static enum probes_insn step_with(struct arch_probes_insn *asi, probes_opcode_t insn,
				  int reg, uprobe_xol_handler_t *finish)
{
	struct arch_uprobe *auprobe = to_auprobe(asi);

	set_copy(auprobe, insn);
	auprobe->pcreg = reg;
	auprobe->prehandler = uprobe_set_pc;
	auprobe->posthandler = finish;
	return INSN_GOOD;
}

/* A register that is no part of an instruction's address. */
static int spare_reg(probes_opcode_t insn)
{
	return ffz(BIT(FIELD_GET(T32_RN, insn)) | BIT(FIELD_GET(T32_RM, insn)));
}

static enum probes_insn simulate(struct arch_probes_insn *asi, probes_insn_handler_t *handler)
{
	asi->insn_handler = handler;
	return INSN_GOOD_NO_SLOT;
}

/* A branch that is not taken has still been reached, so it counts as a hit. */
static void t16_branch_if(probes_opcode_t insn, struct arch_probes_insn *asi,
			  struct pt_regs *regs)
{
	if (probes_condition_checks[(insn >> 8) & 0xf](regs->ARM_cpsr))
		t16_simulate_cond_branch(insn, asi, regs);
}

static void t32_branch_if(probes_opcode_t insn, struct arch_probes_insn *asi,
			  struct pt_regs *regs)
{
	if (probes_condition_checks[(insn >> 22) & 0xf](regs->ARM_cpsr))
		t32_simulate_cond_branch(insn, asi, regs);
}

static enum probes_insn decode_branch_if(probes_opcode_t insn, struct arch_probes_insn *asi,
					 const struct decode_header *d)
{
	return simulate(asi, is_wide_instruction(insn) ? t32_branch_if : t16_branch_if);
}

/* ADD or MOV of any two registers. Neither sets the flags or leaves Thumb state. */
static void t16_add_or_move(probes_opcode_t insn, struct arch_probes_insn *asi,
			    struct pt_regs *regs)
{
	int rd = (insn & 0x7) | ((insn & 0x80) >> 4);
	int rm = (insn >> 3) & 0xf;
	/* The PC is already past this instruction, and reads as past the next. */
	unsigned long value = regs->uregs[rm] + (rm == REG_PC ? 2 : 0);

	if (!(insn & 0x200))
		value += regs->uregs[rd] + (rd == REG_PC ? 2 : 0);
	regs->uregs[rd] = rd == REG_PC ? value & ~1 : value;
}

static enum probes_insn t16_decode_high_regs(probes_opcode_t insn, struct arch_probes_insn *asi,
					     const struct decode_header *d)
{
	if ((insn & 0xff00) != 0x4500)
		return simulate(asi, t16_add_or_move);

	/* CMP */
	return (insn & 0x87) == 0x87 || (insn & 0x78) == 0x78 ? INSN_REJECTED : INSN_GOOD;
}

/* No 16-bit POP can load LR, and a CPU may have no 32-bit one, so step an A32 one. */
static enum probes_insn t16_decode_pop(probes_opcode_t insn, struct arch_probes_insn *asi,
				       const struct decode_header *d)
{
	struct arch_uprobe *auprobe = to_auprobe(asi);

	if (!(insn & 0x100))
		return INSN_GOOD;

	step_with(asi, insn, REG_LR, uprobe_write_pc);
	auprobe->ixol[0] = __opcode_to_mem_arm(0xe8bd0000 | BIT(REG_LR) | (insn & 0xff));
	auprobe->ixol[1] = __opcode_to_mem_arm(UPROBE_SS_ARM_INSN);
	auprobe->step_in_arm = true;
	return INSN_GOOD;
}

/* LDR Rt, [PC, #n] becomes LDR Rt, [Rt]. */
static enum probes_insn t16_decode_literal(probes_opcode_t insn, struct arch_probes_insn *asi,
					   const struct decode_header *d)
{
	int rt = (insn >> 8) & 0x7;

	to_auprobe(asi)->pc_offset += (insn & 0xff) * 4;
	return step_with(asi, 0x6800 | rt << 3 | rt, rt, NULL);
}

/* The same, for each size. Bit 23 is the literal's sign, and is set in the other form. */
static enum probes_insn t32_decode_literal(probes_opcode_t insn, struct arch_probes_insn *asi,
					   const struct decode_header *d)
{
	bool jumps = FIELD_GET(T32_RT, insn) == REG_PC;
	int rt = jumps ? REG_LR : FIELD_GET(T32_RT, insn);
	int offset = insn & 0xfff;

	to_auprobe(asi)->pc_offset += insn & BIT(23) ? offset : -offset;
	insn = (insn & 0xfff00000) | BIT(23) | FIELD_PREP(T32_RN, rt) | FIELD_PREP(T32_RT, rt);
	return step_with(asi, insn, rt, jumps ? uprobe_write_pc : NULL);
}

static enum probes_insn t32_decode_vldr_literal(probes_opcode_t insn, struct arch_probes_insn *asi,
						const struct decode_header *d)
{
	return step_with(asi, u32_replace_bits(insn, REG_LR, T32_RN), REG_LR, uprobe_unset_pc);
}

static enum probes_insn t32_decode_dual(probes_opcode_t insn, struct arch_probes_insn *asi,
					const struct decode_header *d)
{
	int rt = FIELD_GET(T32_RT, insn);

	if (FIELD_GET(T32_RN, insn) != REG_PC)
		return INSN_GOOD;
	if (!(insn & BIT(20)))
		return INSN_REJECTED;

	return step_with(asi, u32_replace_bits(insn, rt, T32_RN), rt, NULL);
}

static enum probes_insn t32_decode_single(probes_opcode_t insn, struct arch_probes_insn *asi,
					  const struct decode_header *d)
{
	int reg = spare_reg(insn);

	if (FIELD_GET(T32_RT, insn) != REG_PC)
		return INSN_GOOD;

	return step_with(asi, u32_replace_bits(insn, reg, T32_RT), reg, uprobe_write_pc);
}

/* The tables have rejected a store of the PC, and a list with both it and LR. */
static enum probes_insn t32_decode_multiple(probes_opcode_t insn, struct arch_probes_insn *asi,
					    const struct decode_header *d)
{
	if (!(insn & BIT(REG_PC)))
		return INSN_GOOD;
	if (FIELD_GET(T32_RN, insn) == REG_LR)
		return INSN_REJECTED;

	return step_with(asi, insn ^ (BIT(REG_PC) | BIT(REG_LR)), REG_LR, uprobe_write_pc);
}

static void finish_table_branch(struct arch_uprobe *auprobe, struct arch_uprobe_task *autask,
				struct pt_regs *regs)
{
	regs->ARM_pc += 2 * regs->uregs[auprobe->pcreg];
	uprobe_unset_pc(auprobe, autask, regs);
}

/* TBB and TBH become LDRB and LDRH of the table's entry. */
static enum probes_insn t32_decode_table_branch(probes_opcode_t insn, struct arch_probes_insn *asi,
						const struct decode_header *d)
{
	probes_opcode_t load = insn & 0x10 ? 0xf8300010 : 0xf8100000;
	int rn = FIELD_GET(T32_RN, insn), reg = spare_reg(insn);

	/* Here the PC is not rounded down. */
	to_auprobe(asi)->pc_offset = 4;
	load |= FIELD_PREP(T32_RN, rn == REG_PC ? reg : rn) | FIELD_PREP(T32_RT, reg);
	return step_with(asi, load | (insn & T32_RM), reg, finish_table_branch);
}

static void t32_address(probes_opcode_t insn, struct arch_probes_insn *asi, struct pt_regs *regs)
{
	int offset = (insn & 0xff) | ((insn & 0x7000) >> 4) | ((insn & BIT(26)) >> 15);

	regs->uregs[(insn >> 8) & 0xf] = (regs->ARM_pc & ~3) + (insn & BIT(23) ? -offset : offset);
}

static enum probes_insn t32_decode_address(probes_opcode_t insn, struct arch_probes_insn *asi,
					   const struct decode_header *d)
{
	return simulate(asi, t32_address);
}

/* Marks what a kprobe simulates although it uses memory. It is never called. */
static void see_user_table(probes_opcode_t insn, struct arch_probes_insn *asi,
			   struct pt_regs *regs)
{
	WARN_ON_ONCE(1);
}

static const union decode_action t16_actions[NUM_PROBES_T16_ACTIONS] = {
	[PROBES_T16_ADD_SP] = {.handler = t16_simulate_add_sp_imm},
	[PROBES_T16_CBZ] = {.handler = t16_simulate_cbz},
	[PROBES_T16_SIGN_EXTEND] = {.decoder = uprobe_decode_step},
	[PROBES_T16_PUSH] = {.decoder = uprobe_decode_step},
	[PROBES_T16_POP] = {.decoder = t16_decode_pop},
	[PROBES_T16_SEV] = {.decoder = uprobe_decode_step},
	[PROBES_T16_WFE] = {.handler = probes_simulate_nop},
	[PROBES_T16_IT] = {.decoder = t16_decode_it},
	[PROBES_T16_CMP] = {.decoder = uprobe_decode_step},
	[PROBES_T16_ADDSUB] = {.decoder = uprobe_decode_step},
	[PROBES_T16_LOGICAL] = {.decoder = uprobe_decode_step},
	[PROBES_T16_BLX] = {.handler = t16_simulate_bxblx},
	[PROBES_T16_HIREGOPS] = {.decoder = t16_decode_high_regs},
	[PROBES_T16_LDR_LIT] = {.handler = see_user_table},
	[PROBES_T16_LDRHSTRH] = {.decoder = uprobe_decode_step},
	[PROBES_T16_LDRSTR] = {.handler = see_user_table},
	[PROBES_T16_ADR] = {.handler = t16_simulate_reladr},
	[PROBES_T16_LDMSTM] = {.decoder = uprobe_decode_step},
	[PROBES_T16_BRANCH_COND] = {.decoder = decode_branch_if},
	[PROBES_T16_BRANCH] = {.handler = t16_simulate_branch},
};

static const union decode_action t32_actions[NUM_PROBES_T32_ACTIONS] = {
	[PROBES_T32_LDMSTM] = {.decoder = t32_decode_multiple},
	[PROBES_T32_LDRDSTRD] = {.decoder = t32_decode_dual},
	[PROBES_T32_TABLE_BRANCH] = {.handler = see_user_table},
	[PROBES_T32_TST] = {.decoder = uprobe_decode_step},
	[PROBES_T32_CMP] = {.decoder = uprobe_decode_step},
	[PROBES_T32_MOV] = {.decoder = uprobe_decode_step},
	[PROBES_T32_ADDSUB] = {.decoder = uprobe_decode_step},
	[PROBES_T32_LOGICAL] = {.decoder = uprobe_decode_step},
	[PROBES_T32_ADDWSUBW_PC] = {.decoder = t32_decode_address},
	[PROBES_T32_ADDWSUBW] = {.decoder = uprobe_decode_step},
	[PROBES_T32_MOVW] = {.decoder = uprobe_decode_step},
	[PROBES_T32_SAT] = {.decoder = uprobe_decode_step},
	[PROBES_T32_BITFIELD] = {.decoder = uprobe_decode_step},
	[PROBES_T32_SEV] = {.decoder = uprobe_decode_step},
	[PROBES_T32_WFE] = {.handler = probes_simulate_nop},
	[PROBES_T32_MRS] = {.handler = t32_simulate_mrs},
	[PROBES_T32_BRANCH_COND] = {.decoder = decode_branch_if},
	[PROBES_T32_BRANCH] = {.handler = t32_simulate_branch},
	[PROBES_T32_PLDI] = {.handler = probes_simulate_nop},
	[PROBES_T32_LDR_LIT] = {.handler = see_user_table},
	[PROBES_T32_LDRSTR] = {.decoder = t32_decode_single},
	[PROBES_T32_SIGN_EXTEND] = {.decoder = uprobe_decode_step},
	[PROBES_T32_MEDIA] = {.decoder = uprobe_decode_step},
	[PROBES_T32_REVERSE] = {.decoder = uprobe_decode_step},
	[PROBES_T32_MUL_ADD] = {.decoder = uprobe_decode_step},
	[PROBES_T32_MUL_ADD2] = {.decoder = uprobe_decode_step},
	[PROBES_T32_MUL_ADD_LONG] = {.decoder = uprobe_decode_step},
};

enum {
	ACTION_STEP,
	ACTION_T16_LITERAL,
	ACTION_T32_LITERAL,
	ACTION_VLDR_LITERAL,
	ACTION_TABLE_BRANCH,
};

static const union decode_action user_actions[] = {
	[ACTION_STEP] = {.decoder = uprobe_decode_step},
	[ACTION_T16_LITERAL] = {.decoder = t16_decode_literal},
	[ACTION_T32_LITERAL] = {.decoder = t32_decode_literal},
	[ACTION_VLDR_LITERAL] = {.decoder = t32_decode_vldr_literal},
	[ACTION_TABLE_BRANCH] = {.decoder = t32_decode_table_branch},
};

/* What the tables of kprobes reject or simulate, and a uprobe can step. */
static const union decode_item user_table[] = {
	/* LDR (literal) */
	DECODE_CUSTOM(0xfffff800, 0x00004800, ACTION_T16_LITERAL),
	/* LDR, STR from SP */
	DECODE_CUSTOM(0xfffff000, 0x00009000, ACTION_STEP),

	/* TBB, TBH */
	DECODE_EMULATEX(0xfff0ffe0, 0xe8d0f000, ACTION_TABLE_BRANCH, REGS(NOSP, 0, 0, 0, NOSPPC)),
	/* LDR (literal) */
	DECODE_CUSTOM(0xff7f0000, 0xf85f0000, ACTION_T32_LITERAL),
	/* LDRB, LDRH, LDRSB, LDRSH (literal) */
	DECODE_EMULATEX(0xfe5f0000, 0xf81f0000, ACTION_T32_LITERAL, REGS(0, NOSPPC, 0, 0, 0)),

	/* NEON processing */
	DECODE_CUSTOM(0xef000000, 0xef000000, ACTION_STEP),
	/* VLDn, VSTn */
	DECODE_EMULATEX(0xff100000, 0xf9000000, ACTION_STEP, REGS(NOPC, 0, 0, 0, 0)),
	/* VLDR (literal) */
	DECODE_CUSTOM(0xff3f0c00, 0xed1f0800, ACTION_VLDR_LITERAL),
	/* VLDM, VSTM, MRRC and the like */
	DECODE_EMULATEX(0xee000000, 0xec000000, ACTION_STEP, REGS(NOPC, 0, 0, 0, 0)),
	/* MCR from the PC */
	DECODE_REJECT(0xef10f010, 0xee00f010),
	/* VFP processing, MCR and MRC */
	DECODE_CUSTOM(0xef000000, 0xee000000, ACTION_STEP),

	/* CLREX */
	DECODE_CUSTOM(0xffffffff, 0xf3bf8f2f, ACTION_STEP),
	/* DSB, DMB, ISB */
	DECODE_CUSTOM(0xffffffc0, 0xf3bf8f40, ACTION_STEP),
	/* Hints */
	DECODE_CUSTOM(0xffffff00, 0xf3af8000, ACTION_STEP),
	/* MSR APSR */
	DECODE_EMULATEX(0xfff0f3ff, 0xf3808000, ACTION_STEP, REGS(NOPC, 0, 0, 0, 0)),
	/* LDA, STL */
	DECODE_EMULATEX(0xffe00fcf, 0xe8c00f8f, ACTION_STEP, REGS(NOPC, NOPC, 0, 0, 0)),

	/* SDIV, UDIV */
	DECODE_OR(0xffd0f0f0, 0xfb90f0f0),
	/* CRC32 */
	DECODE_EMULATEX(0xffe0f0c0, 0xfac0f080, ACTION_STEP, REGS(NOPC, 0, NOPC, 0, NOPC)),

	/* Data processing with SP, which a kprobe does not emulate */
	DECODE_EMULATEX(0xffef0000, 0xea4f0000, ACTION_STEP, REGS(0, 0, NOPC, 0, NOPC)),
	DECODE_EMULATEX(0xfe000000, 0xea000000, ACTION_STEP, REGS(NOPC, 0, NOPC, 0, NOPC)),
	DECODE_EMULATEX(0xf8008000, 0xf0000000, ACTION_STEP, REGS(NOPC, 0, NOPC, 0, 0)),

	DECODE_END
};

probes_opcode_t uprobe_thumb_insn(const void *text)
{
	const u16 *half = text;
	u16 first = __mem_to_opcode_thumb16(half[0]);

	if (!is_wide_instruction(first))
		return first;

	return __opcode_thumb32_compose(first, __mem_to_opcode_thumb16(half[1]));
}

/* The ARM1176 passes for an ARMv7 CPU, but has no Thumb-2. */
static bool cpu_has_thumb2(void)
{
	return cpu_architecture() >= CPU_ARCH_ARMv7 &&
	       cpuid_feature_extract(CPUID_EXT_PFR0, 4) >= 3;
}

enum probes_insn uprobe_decode_thumb(struct arch_uprobe *auprobe, unsigned long addr)
{
	probes_opcode_t insn = uprobe_thumb_insn(auprobe->insn);
	struct arch_probes_insn *asi = &auprobe->asi;
	bool wide = is_wide_instruction(insn);
	enum probes_insn ret;

	/* Without Thumb-2, the halves of a BL are two instructions, and there is no IT. */
	auprobe->bpinsn = __opcode_to_mem_arm(wide && cpu_has_thumb2() ?
					      UPROBE_SWBP_THUMB32_INSN : UPROBE_SWBP_THUMB16_INSN);
	auprobe->opcode = insn;
	auprobe->size = wide ? 4 : 2;
	auprobe->pc_offset = 4 - (addr & 2);
	set_copy(auprobe, insn);

	if (wide)
		ret = thumb32_probes_decode_insn(insn, asi, false, t32_actions, NULL);
	else
		ret = thumb16_probes_decode_insn(insn, asi, false, t16_actions, NULL);

	if (ret != INSN_REJECTED && asi->insn_handler != see_user_table)
		return ret;

	return probes_decode_insn(insn, asi, user_table, true, false, user_actions, NULL);
}
