// SPDX-License-Identifier: GPL-2.0
/* Puts BPF instructions together. */
#include "code.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <linux/zalloc.h>

void bpf_code__add(struct bpf_code *code, const struct bpf_insn *insns, u32 nr)
{
	if (code->err)
		return;

	if (code->nr + nr > code->allocated) {
		u32 allocated = 2 * (code->nr + nr);
		struct bpf_insn *grown = realloc(code->insns, allocated * sizeof(*grown));

		if (!grown) {
			code->err = -ENOMEM;
			return;
		}
		code->insns = grown;
		code->allocated = allocated;
	}
	memcpy(code->insns + code->nr, insns, nr * sizeof(*insns));
	code->nr += nr;
}

/* Until the label is placed, a jump's offset leads back to the previous jump to it. */
void bpf_code__jump(struct bpf_code *code, struct bpf_insn insn, struct bpf_label *label)
{
	u32 back = label->last ? code->nr + 1 - label->last : 0;

	if (back > SHRT_MAX)
		code->err = -ERANGE;
	insn.off = back;
	bpf_code__add(code, &insn, 1);
	label->last = code->nr;
}

void bpf_code__place(struct bpf_code *code, struct bpf_label *label)
{
	while (label->last && !code->err) {
		struct bpf_insn *jump = &code->insns[label->last - 1];
		u32 forward = code->nr - label->last;

		if (forward > SHRT_MAX)
			code->err = -ERANGE;
		label->last = jump->off ? label->last - jump->off : 0;
		jump->off = forward;
	}
}

void bpf_code__exit(struct bpf_code *code)
{
	zfree(&code->insns);
}
