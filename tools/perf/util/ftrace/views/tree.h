/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_TREE_H
#define __PERF_FTRACE_TREE_H

#include <linux/rbtree.h>

#include "ftrace/calls.h"

/* The calls that one caller made of a function, added together. Times are in nanoseconds. */
struct graph_tree {
	struct rb_node		node;
	/* NULL for a caller that is not known. */
	const struct graph_func	*func;
	u64			count;
	u64			time;
	struct rb_root		callees;

	/* Private. */
	struct graph_tree	*outer;
	int			depth;
};

/* A task's calls whose callers have yet to return. All zero is none. */
struct graph_forest {
	struct graph_tree	*deepest;
};

struct graph_tree *graph_forest__gather(struct graph_forest *forest, int depth);
int graph_forest__add(struct graph_forest *forest, int depth, struct graph_tree *tree);
void graph_forest__clear(struct graph_forest *forest);

u64 graph_tree__callees_time(const struct graph_tree *tree);
char *graph_tree__describe(const struct graph_tree *tree, u64 least);
void graph_tree__delete(struct graph_tree *tree);

#define graph_tree__for_each_callee(tree, callee)					\
	for (callee = rb_entry_safe(rb_first(&(tree)->callees), struct graph_tree, node);	\
	     callee; callee = rb_entry_safe(rb_next(&callee->node), struct graph_tree, node))

#endif /* __PERF_FTRACE_TREE_H */
