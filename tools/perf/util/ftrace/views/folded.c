// SPDX-License-Identifier: GPL-2.0
/*
 * Folded stacks, which flame graph tools read: "a;b;c 123" for each stack that
 * occurred, with the nanoseconds that were spent in its last function itself.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/views.h"
#include "hashmap.h"

struct stack {
	struct list_head	list;
	struct stack		*caller;
	const char		*name;
	double			self;
	double			sleep;
	double			preempt;
	double			irq;
};

struct folded {
	struct graph_view	view;
	struct hashmap		index;
	struct list_head	stacks;
	/* Under which go the calls whose callers are not in the trace. */
	struct stack		unknown;
	bool			rooted;
};

static size_t hash_stack(long key, void *ctx __maybe_unused)
{
	const struct stack *stack = (const struct stack *)key;

	return (size_t)stack->caller * 31 + (size_t)stack->name;
}

static bool same_stack(long first, long second, void *ctx __maybe_unused)
{
	const struct stack *a = (const struct stack *)first, *b = (const struct stack *)second;

	return a->caller == b->caller && a->name == b->name;
}

static struct stack **stack_of(struct graph_call *call)
{
	return graph_call__priv(call);
}

static int folded__enter(struct graph_view *view, struct graph_task *task __maybe_unused,
			 struct graph_call *call, const struct graph_line *line __maybe_unused)
{
	struct folded *folded = container_of(view, struct folded, view);
	struct stack *stack, key = { .name = call->func->name };

	if (call->level)
		key.caller = *stack_of(call->parent);
	else if (call->depth && !folded->rooted)
		key.caller = &folded->unknown;

	if (!hashmap__find(&folded->index, &key, &stack)) {
		stack = malloc(sizeof(*stack));
		if (!stack)
			return -ENOMEM;

		*stack = key;
		list_add_tail(&stack->list, &folded->stacks);
		if (hashmap__add(&folded->index, stack, stack))
			return -ENOMEM;
	}

	*stack_of(call) = stack;
	return 0;
}

static int folded__leave(struct graph_view *view __maybe_unused,
			 struct graph_task *task __maybe_unused,
			 struct graph_call *call, const struct graph_line *line __maybe_unused)
{
	struct stack *stack = *stack_of(call);

	if (call->whole) {
		stack->self += call->self;
		stack->sleep += call->own.sleep;
		stack->preempt += call->own.preempt;
		stack->irq += call->own.irq;
	}

	return 0;
}

static void print_names(const struct stack *stack)
{
	if (stack->caller) {
		print_names(stack->caller);
		putchar(';');
	}

	fputs(stack->name, stdout);
}

static void print_stack(const struct stack *stack, const char *last, double nsecs)
{
	if (nsecs < 1)
		return;

	print_names(stack);
	printf("%s %.0f\n", last, nsecs);
}

static int folded__finish(struct graph_view *view, const struct graph_stats *stats __maybe_unused)
{
	struct folded *folded = container_of(view, struct folded, view);
	struct stack *stack;

	list_for_each_entry(stack, &folded->stacks, list) {
		print_stack(stack, "", stack->self);
		print_stack(stack, ";[sleep]", stack->sleep);
		print_stack(stack, ";[preempted]", stack->preempt);
		print_stack(stack, ";[interrupt]", stack->irq);
	}

	return 0;
}

static void folded__delete(struct graph_view *view)
{
	struct folded *folded = container_of(view, struct folded, view);
	struct stack *stack, *next;

	list_for_each_entry_safe(stack, next, &folded->stacks, list)
		free(stack);

	hashmap__clear(&folded->index);
	free(folded);
}

/* @rooted says that the outermost functions were chosen, so their callers are of no interest. */
struct graph_view *graph_folded__new(bool rooted)
{
	struct folded *folded = zalloc(sizeof(*folded));

	if (!folded)
		return NULL;

	folded->view = (struct graph_view){
		.call_size	 = sizeof(struct stack *),
		.needs_durations = true,
		.needs_entries	 = true,
		.counts_running	 = true,
		.enter		 = folded__enter,
		.leave		 = folded__leave,
		.finish		 = folded__finish,
		.delete		 = folded__delete,
	};
	hashmap__init(&folded->index, hash_stack, same_stack, NULL);
	INIT_LIST_HEAD(&folded->stacks);
	folded->unknown.name = "[unknown]";
	folded->rooted = rooted;

	return &folded->view;
}
