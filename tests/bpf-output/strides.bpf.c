// SPDX-License-Identifier: GPL-2.0
/* Records with the kernel's structs, whose layout perf cannot be sure of. */
#include "common.h"

/* The size of the first, and of the second's elements, is not that of any kernel. */
#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)
struct rlimit {
	unsigned long rlim_cur, rlim_max, spare;
};

struct new_utsname {
	short sysname[40];
};

#pragma clang attribute pop

/* The kernel has lost a member of this one. */
struct timezone {
	int gone, tz_minuteswest, tz_dsttime;
};

/* This shares little but its name with the kernel's. */
struct timespec64 {
	int hours, minutes, tv_sec;
};

struct event {
	struct rlimit		limits[2];
	struct new_utsname	names;
	struct timezone		zone;
	struct timespec64	time;
} event;

MAP_OF(struct event, events);
unsigned int position;

ON_MARK int on_mark(void *ctx)
{
	struct rlimit *limits = event.limits;

	limits->rlim_cur = 1;
#ifdef STEPPED
	limits[1].rlim_cur = 2;
#else
	event.zone.gone = limits[1].rlim_cur;
#endif
	event.names.sysname[position & 7] = 3;
	send(ctx, &events, &event, sizeof(event));
	return 1;
}
