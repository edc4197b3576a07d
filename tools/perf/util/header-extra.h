/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_HEADER_EXTRA_H
#define __PERF_HEADER_EXTRA_H

#include "header.h"

#define PERF_EXTRA_MAGIC	0x4152545846524550ULL	/* "PERFXTRA" */

/* In a file, this follows the table of the features that are in the bitmap. */
struct perf_extra_table {
	u64				magic;
	struct perf_file_section	sections[HEADER_NR_EXTRA];
};

static inline bool header_feat__is_extra(int feat)
{
	return feat >= HEADER_FIRST_EXTRA && feat < HEADER_FEAT_BITS;
}

int header_feat__resolve(int feat, const void *data, size_t size);
void perf_header__find_extras(struct perf_header *header, int fd);

#endif /* __PERF_HEADER_EXTRA_H */
