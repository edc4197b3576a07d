// SPDX-License-Identifier: GPL-2.0
/*
 * Who called whom, put together from returns alone, and so from the leaves up. A
 * caller has one branch for each function, however often it called that.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "ftrace/views/tree.h"
#include "strbuf.h"

#define TIME_WIDTH	15
#define LINE_WIDTH	100

static u64 sum(u64 a, u64 b)
{
	return a + b < a ? UINT64_MAX : a + b;
}

static struct graph_tree *take_callee(struct graph_tree *tree)
{
	struct rb_node *node = tree->callees.rb_node;

	if (node)
		rb_erase(node, &tree->callees);

	return rb_entry_safe(node, struct graph_tree, node);
}

void graph_tree__delete(struct graph_tree *tree)
{
	struct graph_tree *callee;

	while (tree && (callee = take_callee(tree)))
		graph_tree__delete(callee);

	free(tree);
}

static void add_callee(struct graph_tree *tree, struct graph_tree *callee);

/* @from is freed. */
static void move_callees(struct graph_tree *to, struct graph_tree *from)
{
	struct graph_tree *callee;

	while ((callee = take_callee(from)))
		add_callee(to, callee);

	free(from);
}

static void add_callee(struct graph_tree *tree, struct graph_tree *callee)
{
	struct rb_node **link = &tree->callees.rb_node, *parent = NULL;

	while (*link) {
		struct graph_tree *other = rb_entry(*link, struct graph_tree, node);

		if (other->func == callee->func) {
			other->count += callee->count;
			other->time = sum(other->time, callee->time);
			move_callees(other, callee);
			return;
		}

		parent = *link;
		link = strcmp(callee->func->name, other->func->name) < 0 ? &parent->rb_left :
									    &parent->rb_right;
	}

	rb_link_node(&callee->node, parent, link);
	rb_insert_color(&callee->node, &tree->callees);
}

/* Take the calls that are deeper than @depth, as a new tree's callees. NULL for want of memory. */
struct graph_tree *graph_forest__gather(struct graph_forest *forest, int depth)
{
	struct graph_tree *tree = zalloc(sizeof(*tree));

	while (tree && forest->deepest && forest->deepest->depth > depth) {
		struct graph_tree *caller = forest->deepest;

		forest->deepest = caller->outer;
		if (RB_EMPTY_ROOT(&tree->callees)) {
			tree->callees = caller->callees;
			free(caller);
		} else {
			move_callees(tree, caller);
		}
	}

	return tree;
}

/* @tree, which is taken, is of a call at @depth. Those deeper must have been gathered. */
int graph_forest__add(struct graph_forest *forest, int depth, struct graph_tree *tree)
{
	struct graph_tree *caller = forest->deepest;

	if (!caller || caller->depth != depth) {
		caller = zalloc(sizeof(*caller));
		if (!caller) {
			graph_tree__delete(tree);
			return -ENOMEM;
		}

		caller->depth = depth;
		caller->outer = forest->deepest;
		forest->deepest = caller;
	}

	add_callee(caller, tree);
	return 0;
}

void graph_forest__clear(struct graph_forest *forest)
{
	while (forest->deepest) {
		struct graph_tree *caller = forest->deepest;

		forest->deepest = caller->outer;
		graph_tree__delete(caller);
	}
}

u64 graph_tree__callees_time(const struct graph_tree *tree)
{
	const struct graph_tree *callee;
	u64 time = 0;

	graph_tree__for_each_callee(tree, callee)
		time = sum(time, callee->time);

	return time;
}

/* The slowest callee that comes after @last, which may be NULL. Equals go by their names. */
static const struct graph_tree *next_slowest(const struct graph_tree *tree,
					     const struct graph_tree *last)
{
	const struct graph_tree *callee, *best = NULL;
	bool passed = false;

	graph_tree__for_each_callee(tree, callee) {
		bool later = !last || callee->time < last->time ||
			     (passed && callee->time == last->time);

		if (later && (!best || callee->time > best->time))
			best = callee;
		passed |= callee == last;
	}

	return best;
}

/* One line, for @tree and the calls that are nearly all of it. Returns the last, or NULL. */
static const struct graph_tree *add_chain(struct strbuf *text, const struct graph_tree *tree,
					  u64 caller_count, int indent)
{
	u64 most = tree->time - tree->time / 10;
	size_t line = text->len;

	if (strbuf_addf(text, "%12.3f%*s", (double)tree->time / NSEC_PER_MSEC, 3 + indent, ""))
		return NULL;

	for (;;) {
		const struct graph_tree *next = next_slowest(tree, NULL);

		if (strbuf_addstr(text, tree->func->name) ||
		    (tree->count != caller_count &&
		     strbuf_addf(text, " (%" PRIu64 " call%s)", tree->count,
				 tree->count == 1 ? "" : "s")))
			return NULL;

		if (!next || next->time < most)
			return strbuf_addch(text, '\n') ? NULL : tree;

		if (text->len - line + strlen(" > ") + strlen(next->func->name) > LINE_WIDTH) {
			line = text->len + 1;
			if (strbuf_addf(text, "\n%*s", TIME_WIDTH + indent - 1, ""))
				return NULL;
		}

		if (strbuf_addstr(text, " > "))
			return NULL;

		caller_count = tree->count;
		tree = next;
	}
}

static int add_callees(struct strbuf *text, const struct graph_tree *tree, u64 least, int indent)
{
	const struct graph_tree *callee = NULL;

	/* No more fit in a tenth each, unless the trace is damaged. */
	for (int i = 0; i < 10; i++) {
		const struct graph_tree *last;

		callee = next_slowest(tree, callee);
		if (!callee || callee->time < least)
			break;

		last = add_chain(text, callee, tree->count ?: 1, indent);
		if (!last || add_callees(text, last, least, indent + 2))
			return -ENOMEM;
	}

	return 0;
}

/* Lines for the calls under @tree that took @least or more. NULL for want of memory. */
char *graph_tree__describe(const struct graph_tree *tree, u64 least)
{
	struct strbuf text = STRBUF_INIT;

	if (strbuf_addstr(&text, "") || add_callees(&text, tree, least ?: 1, 2)) {
		strbuf_release(&text);
		return NULL;
	}

	return strbuf_detach(&text, NULL);
}
