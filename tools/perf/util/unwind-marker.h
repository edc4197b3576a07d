/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_UNWIND_MARKER_H
#define __PERF_UNWIND_MARKER_H

#include <stdbool.h>

struct thread;
struct unwind_entry;

enum unwind_marker {
	UNWIND_MARKER_STUCK,
	UNWIND_MARKER_DUMP_ENDS,
	NR_UNWIND_MARKERS,
};

bool unwind_marker__fill(struct unwind_entry *entry, struct thread *thread,
			 enum unwind_marker marker);

#endif /* __PERF_UNWIND_MARKER_H */
