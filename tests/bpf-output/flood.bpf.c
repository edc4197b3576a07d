// SPDX-License-Identifier: GPL-2.0
/*
 * One small record for each mark. With LARGE, its BTF is too much for one perf record.
 * RING sends it through a ring buffer, PINNED pins the map, and FULL_STACK uses all 512 bytes.
 * With OUTER the ring buffer is reached through a pinned map of maps.
 */
#include "common.h"

enum state {
#ifdef LARGE
#include "many-states.h"
#endif
	RUNNING
};

struct task {
	int		pid;
	char		name[4];
	enum state	state;
};

struct {
#ifdef RING
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 16384);
#else
	__uint(type, BPF_MAP_TYPE_PERF_EVENT_ARRAY);
#endif
#ifdef PINNED
	__uint(pinning, LIBBPF_PIN_BY_NAME);
#endif
	__type(value, struct task);
} tasks SEC(".maps");

#ifdef OUTER
struct {
	__uint(type, BPF_MAP_TYPE_ARRAY_OF_MAPS);
	__uint(max_entries, 1);
	__uint(pinning, LIBBPF_PIN_BY_NAME);
	__type(key, int);
	__array(values, struct {
		__uint(type, BPF_MAP_TYPE_RINGBUF);
		__uint(max_entries, 16384);
	});
} outer SEC(".maps") = { .values = { (void *)&tasks } };
#endif

ON_MARK int on_mark(void *ctx)
{
#ifdef FULL_STACK
	struct task task[42] = { { 412, "sh", RUNNING } };
#else
	struct task task[1] = { { 412, "sh", RUNNING } };
#endif

#ifdef OUTER
	void *inner = bpf_map_lookup_elem(&outer, &(int){ 0 });

	(void)ctx;
	if (inner)
		bpf_ringbuf_output(inner, task, sizeof(*task), 0);
#elif defined(RING)
	(void)ctx;
	bpf_ringbuf_output(&tasks, task, sizeof(*task), 0);
#else
	send(ctx, &tasks, task, sizeof(*task));
#endif
	return 1;
}
