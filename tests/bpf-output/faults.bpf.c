// SPDX-License-Identifier: GPL-2.0
/* Objects that cannot be run as they are, one for each macro. */
#include "common.h"

#ifdef DEEP
struct record {
	int value[1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1]
		 [1][1][1][1][1][1][1][1][1][1][1][1][1][1][1][1];
};
#elif defined(OUTGROWN)
/* The kernel has rlim_max after rlim_cur. */
struct rlimit {
	unsigned int rlim_max;
} __attribute__((preserve_access_index));

struct record {
	struct rlimit limit;
	int values[3];
} record;
#else
struct record {
	int value;
};
#endif

MAP_OF(struct record, events);

#ifdef MISSED
SEC("tracepoint/sched/sched_process_fork")
#else
ON_MARK
#endif
int on_mark(void *ctx)
{
	int value = 1;

	send(ctx, &events, &value, sizeof(value));
	return 1;
}

#ifdef UNSAFE
ON_MARK int unsafe(void *ctx)
{
	int value = 1;

	send(ctx, &events, &value, 400);
	return 1;
}
#endif

#ifdef OUTGROWN
ON_MARK int outgrown(void *ctx)
{
	record.limit.rlim_max = 1;
	send(ctx, &events, &record, sizeof(record));
	return 1;
}
#endif

#ifdef CROWDED
RING_OF(struct record, ring);

ON_MARK int crowded(void)
{
	int values[125] = {};

	return bpf_ringbuf_output(&ring, values, sizeof(values), 0);
}
#endif

#ifdef UNATTACHABLE
SEC("tracepoint/no/such_event")
#elif defined(MISSED)
SEC("kprobe/perf_event_output")
#elif defined(PLACELESS)
SEC("uprobe")
#else
ON_MARK
#endif
int second(void)
{
	return 1;
}
