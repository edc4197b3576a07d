/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_GUARD_H
#define __PERF_BPF_OBJECT_GUARD_H

#include <stdbool.h>
#include <linux/types.h>

struct bpf_program;
struct bpf_tasks;

/* The bytes of stack that a guarded call takes. */
#define BPF_GUARD_STACK 48
#define BPF_GUARD_SINK_SIZE (1024 * 1024)

/* What perf and the programs share for one output map on one CPU. */
struct bpf_guard_cell {
	/* Records are wanted. */
	u32 open;
	/* The map's index times the number of CPUs, plus the CPU. */
	u32 index;
	/* Records that were dropped and that the kernel has not counted. */
	u64 lost;
};

/* What follows each record in a ring buffer, at the next multiple of 8 bytes. */
struct bpf_guard_trailer {
	/* By CLOCK_MONOTONIC. */
	u64	time;
	/* pid << 32 | tid */
	u64	ids;
	u32	cell;
	u32	size;
	char	comm[16];
};

struct bpf_guard_map {
	int	fd;
	bool	is_ring;
	u32	ring_size;
};

/* The guard of one object's output maps. */
struct bpf_guard {
	/* The caller fills these in. */
	const struct bpf_tasks	*tasks;
	struct bpf_guard_map	*maps;
	u32			nr_maps;
	/* A program may get at a map through another. */
	bool			has_map_of_maps;
	/* The size of @spare, or 0 for none. */
	u32			spare_size;

	u32			nr_cpus;
	struct bpf_guard_cell	*cells;
	int			cells_map;
	/* The ring buffer for a perf event array's records where the CPU has no event. */
	int			spare;
	/* The ring buffer that unwanted records are reserved in. */
	int			sink;
	/* The kernel cannot overwrite @sink, so the caller has to keep emptying it. */
	bool			sink_fills;
};

/* Make the guard's own maps. Those that it does not need are left 0. */
int bpf_guard__init(struct bpf_guard *guard);
void bpf_guard__exit(struct bpf_guard *guard);

#define BPF_GUARD_TARGET_ONLY 1

/*
 * Guard the calls of a prepared program. If it leaves too little stack, this returns
 * BPF_GUARD_TARGET_ONLY where it could be kept from running in other tasks instead,
 * and -ENOSPC where nothing would do.
 */
int bpf_guard__apply(struct bpf_guard *guard, struct bpf_program *prog);

static inline struct bpf_guard_cell *bpf_guard__cell(struct bpf_guard *guard, u32 map, u32 cpu)
{
	return &guard->cells[map * guard->nr_cpus + cpu];
}

#endif /* __PERF_BPF_OBJECT_GUARD_H */
