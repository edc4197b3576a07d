// SPDX-License-Identifier: GPL-2.0
/* Rules from DWARF's call frame information, which libdw reads. */
#include "cfi.h"

#include <dwarf.h>
#include <stdlib.h>
#include <elfutils/libdwfl.h>

#include "util/dso.h"

static bool read_cfa(Dwarf_Frame *frame, struct arm_rule *rule)
{
	Dwarf_Op *ops;
	size_t nr;

	if (dwarf_frame_cfa(frame, &ops, &nr) || nr != 1 || ops->atom != DW_OP_bregx ||
	    ops->number >= ARM_PC)
		return false;

	rule->cfa_reg = ops->number;
	rule->cfa_offset = ops->number2;
	return true;
}

/* Returns false if the register is undefined. */
static bool read_register(Dwarf_Frame *frame, int reg, struct arm_rule *rule)
{
	Dwarf_Op room[3], *ops;
	size_t nr;

	if (dwarf_frame_register(frame, reg, room, &ops, &nr))
		return true;

	if (nr == 0 && ops)
		return false;

	if (nr == 0)
		arm_rule__set_in_reg(rule, reg, reg);
	else if (nr == 1 && ops->atom == DW_OP_regx && ops->number < ARM_PC)
		arm_rule__set_in_reg(rule, reg, ops->number);
	else if (nr == 2 && ops[0].atom == DW_OP_call_frame_cfa && ops[1].atom == DW_OP_plus_uconst)
		arm_rule__set_on_stack(rule, reg, ops[1].number);
	return true;
}

static bool read_rule(Dwarf_CFI *cfi, Dwarf_Addr addr, struct arm_rule *rule)
{
	Dwarf_Frame *frame;
	Dwarf_Addr start;
	bool found;

	if (!cfi || dwarf_cfi_addrframe(cfi, addr, &frame))
		return false;

	*rule = (struct arm_rule){};
	/* A linker leaves the entries of the functions that it discards at address 0. */
	found = dwarf_frame_info(frame, &start, NULL, NULL) == ARM_LR && start &&
		read_cfa(frame, rule);
	if (found) {
		arm_for_each_reg(reg, ARM_CALLEE_SAVED)
			read_register(frame, reg, rule);
		rule->outermost = !read_register(frame, ARM_LR, rule);
	}
	free(frame);
	return found;
}

/* @addr is a link-time address. */
bool arm_cfi__rule(struct dso *dso, u32 addr, struct arm_rule *rule)
{
	Dwfl *dwfl = dso__symsrc_filename(dso) ? dso__libdw_dwfl(dso) : NULL;
	Dwfl_Module *module = dwfl ? dwfl_addrmodule(dwfl, addr) : NULL;
	Dwarf_Addr bias = 0;
	Dwarf_CFI *cfi;

	if (!module)
		return false;

	cfi = dwfl_module_dwarf_cfi(module, &bias);
	if (read_rule(cfi, addr - bias, rule))
		return true;

	cfi = dwfl_module_eh_cfi(module, &bias);
	return read_rule(cfi, addr - bias, rule);
}
