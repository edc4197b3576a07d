// SPDX-License-Identifier: GPL-2.0
/* Tasks' stacks, and the lines that stand for them in a recording. */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>

#include "ftrace/calls.h"
#include "ftrace/stacks.h"

/* Either may be a frame, or a function's name with or without its module. */
bool graph_frame__is(const char *frame, const char *func)
{
	size_t len = strcspn(frame, "+ ");

	return len == strcspn(func, "+ ") && !memcmp(frame, func, len);
}

/* Add the caller of those so far. */
int graph_frames__add(struct graph_frames *frames, struct graph_text name)
{
	char text[GRAPH_MAX_NAME + 64];
	char **names;

	/* Some kernels show the graph tracer's hook in place of a caller. */
	graph_text__copy(name, text, sizeof(text));
	if (frames->nr == GRAPH_MAX_FRAMES || graph_frame__is(text, "return_to_handler"))
		return 0;

	names = realloc(frames->names, (frames->nr + 1) * sizeof(*names));
	if (!names)
		return -ENOMEM;

	frames->names = names;
	names[frames->nr] = strdup(text);
	if (!names[frames->nr])
		return -ENOMEM;

	frames->nr++;
	return 0;
}

void graph_frames__drop_inner(struct graph_frames *frames, int count)
{
	if (count <= 0)
		return;

	for (int i = 0; i < count; i++)
		free(frames->names[i]);

	frames->nr -= count;
	memmove(frames->names, frames->names + count, frames->nr * sizeof(*frames->names));
}

/* The innermost frame of @func, or -1. */
int graph_frames__find(const struct graph_frames *frames, const char *func)
{
	for (int i = 0; i < frames->nr; i++) {
		if (graph_frame__is(frames->names[i], func))
			return i;
	}

	return -1;
}

void graph_frames__exit(struct graph_frames *frames)
{
	graph_frames__drop_inner(frames, frames->nr);
	free(frames->names);
	frames->names = NULL;
}

/* Returns one that is all zero, or NULL. The earlier ones may move. */
struct graph_stack *graph_stacks__add(struct graph_stacks *stacks)
{
	struct graph_stack *table = stacks->table;

	/* There is room up to the next power of two. */
	if (!(stacks->nr & (stacks->nr - 1)))
		table = reallocarray(table, 2 * stacks->nr ?: 1, sizeof(*table));
	if (!table)
		return NULL;

	stacks->table = table;
	return memset(&table[stacks->nr++], 0, sizeof(*table));
}

void graph_stacks__print(const struct graph_stacks *stacks, FILE *out)
{
	for (size_t i = 0; i < stacks->nr; i++) {
		const struct graph_stack *stack = &stacks->table[i];

		fprintf(out, "task %d %c %d %d %" PRIu64 " :%s\n", stack->pid, stack->state,
			stack->kthread, stack->still, stack->asleep, stack->comm);
		if (*stack->syscall)
			fprintf(out, "syscall %s\n", stack->syscall);
		for (int frame = 0; frame < stack->frames.nr; frame++)
			fprintf(out, "frame %s\n", stack->frames.names[frame]);
	}
}

static struct graph_text text_of(const char *str)
{
	return (struct graph_text){ str, strlen(str) };
}

static int parse_task(struct graph_stack *stack, const char *value)
{
	int kthread, still, comm = 0;

	if (sscanf(value, "%9d %c %1d %1d %18" SCNu64 " :%n", &stack->pid, &stack->state, &kthread,
		   &still, &stack->asleep, &comm) != 5 || !comm || stack->pid <= 0)
		return -EBADMSG;

	stack->kthread = kthread;
	stack->still = still;
	graph_text__copy(text_of(value + comm), stack->comm, sizeof(stack->comm));
	return 0;
}

/* Take a line that graph_stacks__print() wrote. One with another @key is skipped. */
int graph_stacks__parse(struct graph_stacks *stacks, const char *key, const char *value)
{
	struct graph_stack *stack;

	if (!strcmp(key, "task")) {
		stack = graph_stacks__add(stacks);
		return stack ? parse_task(stack, value) : -ENOMEM;
	}

	if (strcmp(key, "frame") && strcmp(key, "syscall"))
		return 0;
	if (!stacks->nr)
		return -EBADMSG;

	stack = &stacks->table[stacks->nr - 1];
	if (!strcmp(key, "frame"))
		return graph_frames__add(&stack->frames, text_of(value));

	graph_text__copy(text_of(value), stack->syscall, sizeof(stack->syscall));
	return 0;
}

void graph_stacks__exit(struct graph_stacks *stacks)
{
	for (size_t i = 0; i < stacks->nr; i++)
		graph_frames__exit(&stacks->table[i].frames);

	free(stacks->table);
	*stacks = (struct graph_stacks){};
}
