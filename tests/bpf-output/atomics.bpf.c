// SPDX-License-Identifier: GPL-2.0
/*
 * A 64-bit atomic on a value in each kind of map that lets a tracing program write
 * to one. Local storage is left out: it is allocated with kmalloc_nolock(), which
 * always fails on ARM.
 */
#include "common.h"

struct sum {
	char map[24];
	__u64 value;
};

/* Long enough for every map, and a prefix of no bits for the tries. */
static const __u32 key[4];

MAP_OF(struct sum, sums);

#define COUNTERS(name, type_, flags, key_bytes)		\
	struct {					\
		__uint(type, BPF_MAP_TYPE_##type_);	\
		__uint(map_flags, flags);		\
		__uint(max_entries, 4);			\
		__uint(key_size, key_bytes);		\
		__uint(value_size, sizeof(__u64));	\
	} name SEC(".maps")

COUNTERS(array, ARRAY, 0, 4);
COUNTERS(cpu_array, PERCPU_ARRAY, 0, 4);
COUNTERS(hash, HASH, 0, 4);
COUNTERS(lazy_hash, HASH, BPF_F_NO_PREALLOC, 4);
COUNTERS(odd_hash, HASH, BPF_F_NO_PREALLOC, 5);
COUNTERS(cpu_hash, PERCPU_HASH, 0, 4);
COUNTERS(lazy_cpu_hash, PERCPU_HASH, BPF_F_NO_PREALLOC, 4);
COUNTERS(lru, LRU_HASH, 0, 4);
COUNTERS(cpu_lru, LRU_PERCPU_HASH, 0, 4);
COUNTERS(trie_1, LPM_TRIE, BPF_F_NO_PREALLOC, 5);
COUNTERS(trie_4, LPM_TRIE, BPF_F_NO_PREALLOC, 8);
COUNTERS(trie_8, LPM_TRIE, BPF_F_NO_PREALLOC, 12);

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 65536);
} ring SEC(".maps");

static __u64 global;

static __always_inline void add(void *ctx, struct sum sum, __u64 *value)
{
	if (!value)
		return;

	*value = 0xffffffff;
	__sync_fetch_and_add(value, 1);
	sum.value = *value;
	send(ctx, &sums, &sum, sizeof(sum));
}

static __always_inline void *element(void *map)
{
	__u64 zero = 0;

	bpf_map_update_elem(map, key, &zero, BPF_ANY);
	return bpf_map_lookup_elem(map, key);
}

#define ADD_IN(map) add(ctx, (struct sum){ #map, 0 }, element(&(map)))

ON_MARK int on_mark(void *ctx)
{
	__u64 *record;

	ADD_IN(array);
	ADD_IN(cpu_array);
	ADD_IN(hash);
	ADD_IN(lazy_hash);
	ADD_IN(odd_hash);
	ADD_IN(cpu_hash);
	ADD_IN(lazy_cpu_hash);
	ADD_IN(lru);
	ADD_IN(cpu_lru);
	ADD_IN(trie_1);
	ADD_IN(trie_4);
	ADD_IN(trie_8);
	add(ctx, (struct sum){ "global", 0 }, &global);

	record = bpf_ringbuf_reserve(&ring, sizeof(*record), 0);
	if (record) {
		add(ctx, (struct sum){ "ring", 0 }, record);
		bpf_ringbuf_discard(record, 0);
	}

	return 1;
}
