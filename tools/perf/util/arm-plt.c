// SPDX-License-Identifier: GPL-2.0
/*
 * The stubs in a 32-bit ARM file's .plt. They have no one size. Each linker has
 * its own, and GNU ld puts a word of Thumb code in front of a stub that Thumb
 * code branches to, which only changes to A32 and goes on.
 */
#include <linux/kernel.h>
#include <linux/unaligned.h>

#include "arm-plt.h"

/* A stub begins with one of these. The header of .plt uses lr instead of ip. */
#define A32_ADD_IP_PC		0xe28fc000
#define A32_LDR_IP_PC		0xe59fc000
#define A32_IMMEDIATE		0x00000fff

#define THUMB_BX_PC		0x4778

/* Find the first stub whose A32 code is at @from or later. */
static bool find_stub(const GElf_Ehdr *ehdr, const Elf_Data *plt, u64 from,
		      struct arm_plt_stub *stub)
{
	bool big = ehdr->e_ident[EI_DATA] == ELFDATA2MSB && !(ehdr->e_flags & EF_ARM_BE8);

	for (u64 at = from; at + 4 <= plt->d_size; at += 4) {
		const u8 *p = plt->d_buf + at;
		u32 insn = (big ? get_unaligned_be32(p) : get_unaligned_le32(p)) & ~A32_IMMEDIATE;

		if (insn != A32_ADD_IP_PC && insn != A32_LDR_IP_PC)
			continue;

		stub->start = at;
		stub->entry = at;
		if (at >= 4 &&
		    (big ? get_unaligned_be16(p - 4) : get_unaligned_le16(p - 4)) == THUMB_BX_PC)
			stub->start -= 4;
		return true;
	}

	return false;
}

/* Move @stub, which is all zeroes at first, on to the next. Returns false if there is none. */
bool arm_plt__next_stub(const GElf_Ehdr *ehdr, const Elf_Data *plt, struct arm_plt_stub *stub)
{
	struct arm_plt_stub next;

	if (!plt || !plt->d_buf || !find_stub(ehdr, plt, stub->end, stub))
		return false;

	stub->end = find_stub(ehdr, plt, stub->entry + 4, &next) ? next.start : plt->d_size;
	return true;
}
