// SPDX-License-Identifier: GPL-2.0
/*
 * The blocks in which trace_graph_keep.c holds events back.
 *
 * Every task that sleeps in a call has one at least, so how many are needed is
 * not known in advance. A tracer cannot allocate memory. So when half of the
 * blocks are taken, a worker adds more.
 */
#include <linux/bitmap.h>
#include <linux/ftrace.h>
#include <linux/irq_work.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/workqueue.h>

#include "trace_graph_pool.h"

#define CHUNK_SIZE		SZ_32K
#define BLOCKS_PER_CHUNK	(CHUNK_SIZE / GRAPH_BLOCK_SIZE)
#define INITIAL_BLOCKS		(SZ_1M / GRAPH_BLOCK_SIZE)
/* The pool takes at most one part in this many of the machine's memory. */
#define MEMORY_SHARE		16

/**
 * struct graph_pool - an instance's blocks
 * @nr_blocks:	How many there are. It only grows.
 * @max_blocks:	How many there may be.
 * @nr_taken:	How many are set in @taken.
 * @growing:	The worker has been asked for, and has not finished.
 * @kick:	Queues @grow, which a tracer cannot do.
 * @grow:	The worker.
 * @taken:	A bit for each block.
 * @chunks:	The allocations. Not vmalloc()'s, which can fault on some machines.
 */
struct graph_pool {
	unsigned int		nr_blocks;
	unsigned int		max_blocks;
	atomic_t		nr_taken;
	atomic_t		growing;
	struct irq_work		kick;
	struct delayed_work	grow;
	DECLARE_BITMAP(taken, GRAPH_POOL_MAX_BLOCKS);
	void			*chunks[GRAPH_POOL_MAX_BLOCKS / BLOCKS_PER_CHUNK];
};

static unsigned int nr_blocks(struct graph_pool *pool)
{
	/* Pairs with add_chunk(). */
	return smp_load_acquire(&pool->nr_blocks);
}

static struct graph_block *block_at(struct graph_pool *pool, unsigned int id)
{
	return pool->chunks[id / BLOCKS_PER_CHUNK] + id % BLOCKS_PER_CHUNK * GRAPH_BLOCK_SIZE;
}

static bool add_chunk(struct graph_pool *pool)
{
	void *chunk = kzalloc(CHUNK_SIZE, GFP_KERNEL | __GFP_RETRY_MAYFAIL | __GFP_NOWARN);
	unsigned int first = pool->nr_blocks;

	if (!chunk)
		return false;

	pool->chunks[first / BLOCKS_PER_CHUNK] = chunk;
	for (unsigned int id = first; id < first + BLOCKS_PER_CHUNK; id++)
		block_at(pool, id)->id = id;

	/* The blocks, before anyone can take one. */
	smp_store_release(&pool->nr_blocks, first + BLOCKS_PER_CHUNK);

	return true;
}

static bool is_low(struct graph_pool *pool)
{
	unsigned int nr = READ_ONCE(pool->nr_blocks);

	return atomic_read(&pool->nr_taken) > nr / 2 && nr < pool->max_blocks;
}

static void grow(struct work_struct *work)
{
	struct graph_pool *pool = container_of(work, struct graph_pool, grow.work);

	while (is_low(pool)) {
		if (!add_chunk(pool)) {
			queue_delayed_work(system_highpri_wq, &pool->grow, HZ);
			return;
		}
	}

	atomic_set(&pool->growing, 0);
}

static void kick(struct irq_work *work)
{
	struct graph_pool *pool = container_of(work, struct graph_pool, kick);

	queue_delayed_work(system_highpri_wq, &pool->grow, 0);
}

/* Returns NULL if none is free. */
struct graph_block *graph_pool_get(struct graph_pool *pool)
{
	unsigned int nr = nr_blocks(pool), id;

	/* A CPU that is going offline may never run an irq_work. */
	if (is_low(pool) && cpu_active(raw_smp_processor_id()) &&
	    !atomic_xchg(&pool->growing, 1)) {
		pause_graph_tracing();
		irq_work_queue(&pool->kick);
		unpause_graph_tracing();
	}

	do {
		id = find_first_zero_bit(pool->taken, nr);
		if (id >= nr)
			return NULL;
	} while (test_and_set_bit_lock(id, pool->taken));

	atomic_inc(&pool->nr_taken);

	return block_at(pool, id);
}

void graph_pool_put(struct graph_pool *pool, struct graph_block *block)
{
	WRITE_ONCE(block->owner, NULL);
	atomic_dec(&pool->nr_taken);
	clear_bit_unlock(block->id, pool->taken);
}

/* The block that has this @id, taken or not, or NULL if there is none. */
struct graph_block *graph_pool_find(struct graph_pool *pool, unsigned int id)
{
	return id < nr_blocks(pool) ? block_at(pool, id) : NULL;
}

/* Once no tracer is using the pool. */
void graph_pool_put_all(struct graph_pool *pool)
{
	unsigned int id;

	for_each_set_bit(id, pool->taken, GRAPH_POOL_MAX_BLOCKS)
		graph_pool_put(pool, block_at(pool, id));
}

void graph_pool_free(struct graph_pool *pool)
{
	irq_work_sync(&pool->kick);
	cancel_delayed_work_sync(&pool->grow);

	for (unsigned int i = 0; i < ARRAY_SIZE(pool->chunks); i++)
		kfree(pool->chunks[i]);
	kfree(pool);
}

struct graph_pool *graph_pool_alloc(void)
{
	unsigned long share = totalram_pages() / MEMORY_SHARE * (PAGE_SIZE / GRAPH_BLOCK_SIZE);
	struct graph_pool *pool = kzalloc_obj(*pool);

	BUILD_BUG_ON(GRAPH_POOL_MAX_BLOCKS % BLOCKS_PER_CHUNK);

	if (!pool)
		return NULL;

	pool->max_blocks = umin(share, GRAPH_POOL_MAX_BLOCKS);
	init_irq_work(&pool->kick, kick);
	INIT_DELAYED_WORK(&pool->grow, grow);

	while (pool->nr_blocks < umin(INITIAL_BLOCKS, pool->max_blocks)) {
		if (!add_chunk(pool)) {
			graph_pool_free(pool);
			return NULL;
		}
	}

	return pool;
}
