/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_LOAD_SEGMENTS_H
#define __PERF_LOAD_SEGMENTS_H

#include <stdbool.h>
#include <linux/types.h>

/* A PT_LOAD program header. */
struct load_segment {
	u64 offset;
	u64 vaddr;
	u64 filesz;
	u64 memsz;
	u64 align;
	u32 flags;
};

/*
 * Samples and perf's symbols are at file offsets; symbol tables and DWARF use
 * link-time addresses. The segments of the file that was mapped connect the two.
 * Release with free().
 */
struct load_segments {
	unsigned int nr;
	struct load_segment seg[];
};

#define load_segments__for_each(segs, s) \
	for (const struct load_segment *s = (segs)->seg; s < (segs)->seg + (segs)->nr; s++)

struct load_segments *load_segments__new(unsigned int room);
struct load_segments *load_segments__dup(const struct load_segments *segs);

bool load_segments__same_code(const struct load_segments *a, const struct load_segments *b);
bool load_segments__same_offsets(const struct load_segments *a, const struct load_segments *b);

bool load_segments__to_vaddr(const struct load_segments *segs, u64 offset, u64 *vaddr);
bool load_segments__to_offset(const struct load_segments *segs, u64 vaddr, u64 *offset);
bool load_segments__place_symbol(const struct load_segments *segs, u64 *value, u64 *size);

/* The first mmap events for a DSO. Release with free(). */
struct file_mappings;

struct file_mapping {
	u64 start;
	u64 len;
	u64 pgoff;
	int pid;
	bool exec;
};

/* The program is not position-independent. */
#define INFER_FIXED_ADDRESS	0x1
/* A build ID ties the debug file to the file that was mapped. */
#define INFER_SAME_BUILD	0x2

void file_mappings__add(struct file_mappings **mappings, const struct file_mapping *mapping);
struct load_segments *load_segments__infer(const struct load_segments *debug,
					   const struct file_mappings *mappings,
					   unsigned int flags);

#endif /* __PERF_LOAD_SEGMENTS_H */
