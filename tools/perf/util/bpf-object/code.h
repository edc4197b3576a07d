/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_CODE_H
#define __PERF_BPF_OBJECT_CODE_H

#include <linux/filter.h>
#include <linux/kernel.h>
#include <linux/types.h>

/* BPF instructions that are being put together. It starts zeroed. */
struct bpf_code {
	struct bpf_insn	*insns;
	u32		nr, allocated;
	/* The first error, after which nothing more is added. */
	int		err;
};

/* A place further on. It starts zeroed. */
struct bpf_label {
	/* One more than the index of the last jump to it. */
	u32 last;
};

void bpf_code__add(struct bpf_code *code, const struct bpf_insn *insns, u32 nr);
/* Add the jump @insn, whose offset is filled in when @label is placed. */
void bpf_code__jump(struct bpf_code *code, struct bpf_insn insn, struct bpf_label *label);
void bpf_code__place(struct bpf_code *code, struct bpf_label *label);
void bpf_code__exit(struct bpf_code *code);

#define EMIT(code, ...) do {						\
	const struct bpf_insn __insns[] = { __VA_ARGS__ };		\
									\
	bpf_code__add(code, __insns, ARRAY_SIZE(__insns));		\
} while (0)

#define JUMP(code, label)		bpf_code__jump(code, BPF_JMP_A(0), label)
#define JUMP_IF(code, reg, op, imm, label) \
	bpf_code__jump(code, BPF_JMP_IMM(op, reg, imm, 0), label)

#define CALL(helper)		BPF_RAW_INSN(BPF_JMP | BPF_CALL, 0, 0, 0, BPF_FUNC_##helper)
/* A slot is eight bytes of the stack, given by its offset from the frame pointer. */
#define SPILL(slot, reg)	BPF_STX_MEM(BPF_DW, BPF_REG_FP, reg, slot)
#define FILL(reg, slot)		BPF_LDX_MEM(BPF_DW, reg, BPF_REG_FP, slot)
#define SLOT_ADDRESS(reg, slot)	BPF_MOV64_REG(reg, BPF_REG_FP), BPF_ALU64_IMM(BPF_ADD, reg, slot)

#endif /* __PERF_BPF_OBJECT_CODE_H */
