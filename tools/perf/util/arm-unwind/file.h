/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_FILE_H
#define __PERF_ARM_UNWIND_FILE_H

#include <stddef.h>

#include "rule.h"

struct arm_file;
struct dso;
struct machine;
struct map;
struct thread;

/* What the code shows of an address that a frame returns to, or was interrupted at. */
enum arm_site_type {
	ARM_SITE_OTHER,
	ARM_SITE_AFTER_CALL,	/* also if there is no code to look at */
	ARM_SITE_AFTER_SYSCALL,
	ARM_SITE_SIGRETURN,
	ARM_SITE_THREAD_EXIT,
};

struct arm_site {
	enum arm_site_type type;
	bool has_rule;
	struct arm_rule rule;
};

struct arm_file *arm_file__get(struct dso *dso, struct machine *machine);
struct arm_file *arm_file__of_map(struct map *map, struct thread *thread, u32 ip, u32 *addr);

/* These take link-time addresses. */
bool arm_file__read(struct arm_file *file, u32 addr, void *buf, size_t size);
const struct arm_site *arm_file__return_site(struct arm_file *file, u32 addr);
const struct arm_site *arm_file__interrupted_site(struct arm_file *file, u32 addr);
bool arm_file__is_thumb(struct arm_file *file, u32 addr);

#endif /* __PERF_ARM_UNWIND_FILE_H */
