/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_GRAPH_POOL_H
#define _TRACE_GRAPH_POOL_H

#include <linux/sizes.h>
#include <linux/types.h>

#define GRAPH_BLOCK_SIZE	SZ_2K
/* Every block's id is less than this. */
#define GRAPH_POOL_MAX_BLOCKS	16368

struct graph_pool;
struct task_struct;

/**
 * struct graph_block - room for some of one call's events
 * @id:		Its number in the pool. The rest is its user's.
 * @used:	How many bytes of @data are taken.
 * @owner:	In a call's first block, the task. It is NULL in any other block.
 * @next:	The block with the events that follow.
 * @data:	The rest of GRAPH_BLOCK_SIZE.
 */
struct graph_block {
	unsigned int		id;
	unsigned int		used;
	struct task_struct	*owner;
	struct graph_block	*next;
	u8			data[] __aligned(8);
};

struct graph_pool *graph_pool_alloc(void);
void graph_pool_free(struct graph_pool *pool);
void graph_pool_put_all(struct graph_pool *pool);

/* These are for a tracer. They take no lock, and call nothing that it would see. */
struct graph_block *graph_pool_get(struct graph_pool *pool);
void graph_pool_put(struct graph_pool *pool, struct graph_block *block);
struct graph_block *graph_pool_find(struct graph_pool *pool, unsigned int id);

#endif
