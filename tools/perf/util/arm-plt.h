/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_PLT_H
#define __PERF_ARM_PLT_H

#include <gelf.h>
#include <stdbool.h>
#include <linux/types.h>

/* In bytes from the start of .plt. */
struct arm_plt_stub {
	u64 start;
	u64 entry;	/* Its A32 code, which every call passes */
	u64 end;
};

bool arm_plt__next_stub(const GElf_Ehdr *ehdr, const Elf_Data *plt, struct arm_plt_stub *stub);

#endif /* __PERF_ARM_PLT_H */
