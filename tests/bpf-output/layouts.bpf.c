// SPDX-License-Identifier: GPL-2.0
/* Records that hold the kernel's structs, declared otherwise than it has them. */
#include "common.h"

/* As in a vmlinux.h from another machine, or another version. */
#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)
struct rlimit {
	unsigned long rlim_cur, rlim_max;
};

struct list_head___swapped {
	void *prev, *next;
};

struct callback_head {
	long gone;
	union {
		void *func;
	};
};

struct plist_head {
	struct list_head___swapped node_list;
};

typedef struct {
	int before, counter;
} atomic_t;

#pragma clang attribute pop

/* The kernel has one too, but this is the program's own. */
struct timezone {
	int tz_dsttime, tz_minuteswest;
};

struct event {
	__u64			first;
	struct rlimit		limits[2];
	struct plist_head	list;
	struct callback_head	callback;
	atomic_t		users;
	struct timezone		zone;
	__u32			last;
} event;

MAP_OF(struct event, events);
RING_OF(struct rlimit, ring);
struct perf_bpf_map tagged SEC(".maps");

ON_MARK int on_mark(void *ctx)
{
	struct rlimit *reserved, limit = {};

	event.first = 1;
	event.limits[0].rlim_cur = 1024;
	event.limits[0].rlim_max = 4096;
	event.limits[1].rlim_cur = 2;
	event.limits[1].rlim_max = 3;
	event.list.node_list.prev = (void *)0x10;
	event.list.node_list.next = (void *)0x20;
	event.callback.func = (void *)0x30;
	event.users.counter = -4;
	event.zone.tz_dsttime = 5;
	event.zone.tz_minuteswest = 6;
	event.last = 7;
	send(ctx, &events, &event, sizeof(event));

	limit.rlim_cur = 8;
	limit.rlim_max = 9;
	perf_bpf_output(ctx, &tagged, &limit);

	reserved = bpf_ringbuf_reserve(&ring, sizeof(*reserved), 0);
	if (reserved) {
		reserved->rlim_cur = 10;
		reserved->rlim_max = 11;
		bpf_ringbuf_submit(reserved, 0);
	}
	return 1;
}
