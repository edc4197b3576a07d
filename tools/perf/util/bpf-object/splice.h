/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_SPLICE_H
#define __PERF_BPF_OBJECT_SPLICE_H

#include <stdbool.h>

struct bpf_code;
struct bpf_object;
struct bpf_program;

/* How to change a program. */
struct bpf_splice {
	/* Are calls of this helper replaced? */
	bool (*replaces)(struct bpf_splice *splice, int helper);
	/* Add what replaces one. The stack from @slots up has @stack free bytes. */
	void (*emit_call)(struct bpf_splice *splice, struct bpf_code *code, int helper, int slots);
	/* If not NULL, add what runs first. It may use all of the stack, and must keep r1. */
	void (*emit_entry)(struct bpf_splice *splice, struct bpf_code *code);
	int stack;
};

/* Relocate the programs and make the maps. The functions below need that done. */
int bpf_splice__prepare(struct bpf_object *object);
/* Would @prog stay within the kernel's limit on the stack? */
bool bpf_splice__fits(struct bpf_splice *splice, struct bpf_program *prog);
int bpf_splice__apply(struct bpf_splice *splice, struct bpf_program *prog);

#endif /* __PERF_BPF_OBJECT_SPLICE_H */
