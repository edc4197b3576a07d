// SPDX-License-Identifier: GPL-2.0
/* Every way to send a record through a ring buffer. See rings.expected. */
#include "common.h"

struct way {
	char	name[9];
	/* How often a reservation has failed, in any task. */
	__u8	refusals;
};

struct list {
	__u8 nr;
	__u8 items[];
};

RING_OF(struct way, ways);
RING_OF(struct list, lists);
RING_OF(int, numbers);
struct perf_bpf_ringbuf tagged SEC(".maps");

struct untyped {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 4096);
} untyped SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY_OF_MAPS);
	__uint(max_entries, 1);
	__type(key, int);
	__array(values, struct untyped);
} outer SEC(".maps") = { .values = { &untyped } };

__u8 refusals;
__u32 nr_items = 2;

static __noinline int from_function(void *map, int number)
{
	return bpf_ringbuf_output(map, &number, sizeof(number), BPF_RB_NO_WAKEUP);
}

ON_MARK int on_mark(void *ctx)
{
	struct way *reserved, way = { "output", refusals };
	__u8 list[8] = { 2, 10, 20, 30, 40 };
	struct bpf_dynptr dynptr;
	__u32 nr = nr_items;
	void *inner;
	int key = 0;

	bpf_ringbuf_output(&ways, &way, sizeof(way), 0);

	for (int discard = 0; discard < 2; discard++) {
		reserved = bpf_ringbuf_reserve(&ways, sizeof(*reserved), 0);
		if (!reserved) {
			refusals++;
			return 1;
		}
		*reserved = (struct way){ "reserve", refusals };
		if (discard)
			bpf_ringbuf_discard(reserved, 0);
		else
			bpf_ringbuf_submit(reserved, 0);
	}

	way = (struct way){ "dynptr", refusals };
	if (bpf_ringbuf_reserve_dynptr(&ways, sizeof(way), 0, &dynptr))
		refusals++;
	bpf_dynptr_write(&dynptr, 0, &way, sizeof(way), 0);
	bpf_ringbuf_submit_dynptr(&dynptr, 0);

	if (nr < sizeof(list))
		bpf_ringbuf_output(&lists, list, 1 + nr, 0);
	from_function(&numbers, -5);
	from_function(&ways, -1);
	perf_bpf_output(ctx, &tagged, &way);

	inner = bpf_map_lookup_elem(&outer, &key);
	if (inner)
		bpf_ringbuf_output(inner, list, 3, 0);
	return 1;
}
