/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_TRACE_H
#define __PERF_ARM_UNWIND_TRACE_H

#include "frame.h"

struct arm_code;

/* What a trace came across. It shows whether the bytes were really a function. */
struct arm_findings {
	u32 nr_insns;
	u32 nr_unconditional;
	bool saves_lr;
	bool calls;
	/* It is an entry point, and makes a call without saving lr. */
	bool outermost;
	/* It returns or makes a tail call, with the stack and the registers as it got them. */
	bool returns;
	/* It runs into known code, and has the same frame as that. */
	bool joins;
	/* It jumps to unknown code, with no frame or with one. */
	bool leaves;
	bool dispatches;
	/* The frame in which it dispatches, or else the one in which it calls. */
	struct arm_frame body;
};

struct arm_trace *arm_trace__new(struct arm_code *code);
void arm_trace__delete(struct arm_trace *trace);

void arm_trace__allow(struct arm_trace *trace, long steps);
const struct arm_findings *arm_trace__run(struct arm_trace *trace, u32 addr,
					  const struct arm_frame *frame, bool is_entry_point);
void arm_trace__keep(struct arm_trace *trace);
void arm_trace__discard(struct arm_trace *trace);

#endif /* __PERF_ARM_UNWIND_TRACE_H */
