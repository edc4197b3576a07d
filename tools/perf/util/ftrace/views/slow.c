// SPDX-License-Identifier: GPL-2.0
/*
 * The outermost calls that were slow, each with all that it called. A call's
 * lines are held until it returns or the trace ends, and then printed or forgotten.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/views.h"
#include "strbuf.h"

/* The most that is held for a task: about 200,000 lines. */
#define MAX_TREE	(8 << 20)

/* In a tree, each is followed by its text. */
struct held_line {
	s64		duration;
	u16		cpu;
	u16		level;
	u16		len;
};

struct tree {
	struct strbuf	lines;
	u64		left_out;
	bool		damaged;
};

struct slow_call {
	/* An outermost call owns it. */
	struct tree	*tree;
	/* Its first line did not fit, so nor will its last. */
	bool		left_out;
};

struct slow {
	struct graph_view	view;
	u64			threshold;
	u64			limit;
	u64			printed;
};

static int hold_line(struct graph_call *call, const struct graph_line *line)
{
	struct slow_call *priv = graph_call__priv(call);
	struct strbuf *lines = &priv->tree->lines;
	struct graph_text body = line->body;
	char named[GRAPH_MAX_NAME + 64];
	struct held_line held;

	if (line->kind == GRAPH_RETURN ? priv->left_out : lines->len > MAX_TREE) {
		priv->left_out = true;
		priv->tree->left_out++;
		return 0;
	}

	/* In a long tree, a brace alone says little. */
	if (!line->name.len) {
		body.len = scnprintf(named, sizeof(named), "} /* %s */%s", call->func->name,
				     body.str + 1);
		body.str = named;
	} else if (!body.len) {
		body.len = scnprintf(named, sizeof(named), "%s() {", call->func->name);
		body.str = named;
	}

	held = (struct held_line){ line->duration, line->cpu, call->level, body.len };
	if (strbuf_add(lines, &held, sizeof(held)) || strbuf_add(lines, body.str, body.len))
		return -ENOMEM;

	return 0;
}

/* As the kernel would, so that the result can be read in again. */
static void print_lines(struct strbuf *lines)
{
	for (char *p = lines->buf; p < lines->buf + lines->len; ) {
		struct held_line held;
		char text[8192];

		memcpy(&held, p, sizeof(held));
		p += sizeof(held);
		graph_text__copy((struct graph_text){ p, held.len }, text, sizeof(text));
		p += held.len;

		if (held.duration < 0)
			printf("%2u) %15s", held.cpu, "");
		else
			printf("%2u) %8" PRIu64 ".%03u us", held.cpu,
			       (u64)held.duration / 1000, (unsigned int)(held.duration % 1000));
		printf(" |  %*s%s\n", 2 * held.level, "", text);
	}
}

static bool has_enough(struct slow *slow)
{
	return slow->limit && slow->printed >= slow->limit;
}

/* One that has been running for an unknown time may be the slowest of all. */
static bool may_be_slow(struct slow *slow, const struct graph_call *call)
{
	return call->end == GRAPH_RUNNING_UNTIMED ||
	       (call->duration > 0 && (u64)call->duration >= slow->threshold);
}

static void end_tree(struct slow *slow, struct graph_task *task, struct graph_call *call)
{
	struct tree *tree = ((struct slow_call *)graph_call__priv(call))->tree;
	char who[64];

	if (!tree)
		return;

	if (may_be_slow(slow, call) && !has_enough(slow)) {
		graph_task__describe(task, who, sizeof(who));
		printf("%s# %s took %s%.3f ms in %s\n", slow->printed++ ? "\n" : "",
		       call->func->name, call->end == GRAPH_RETURNED ? "" : "at least ",
		       (double)call->duration / NSEC_PER_MSEC, who);

		if (call->end == GRAPH_RUNNING)
			printf("# It was still running when the trace ended.\n");
		else if (call->end == GRAPH_RUNNING_UNTIMED)
			printf("# It may be stuck: the trace does not say how long it went on.\n");
		else if (call->end == GRAPH_CUT)
			printf("# Its return is not in the trace.\n");
		if (tree->damaged && call->end != GRAPH_CUT)
			printf("# Part of it is not in the trace.\n");
		if (tree->left_out)
			printf("# It is too large to hold: the last %" PRIu64
			       " lines are left out. Limit the depth.\n",
			       tree->left_out);

		print_lines(&tree->lines);
		fflush(stdout);
	}

	strbuf_release(&tree->lines);
	free(tree);
}

static int slow__enter(struct graph_view *view __maybe_unused,
		       struct graph_task *task __maybe_unused,
		       struct graph_call *call, const struct graph_line *line)
{
	struct slow_call *priv = graph_call__priv(call);

	if (call->level) {
		priv->tree = ((struct slow_call *)graph_call__priv(call->parent))->tree;
	} else {
		priv->tree = zalloc(sizeof(*priv->tree));
		if (!priv->tree)
			return -ENOMEM;
		strbuf_init(&priv->tree->lines, 0);
	}

	if (line->kind == GRAPH_RETURN)
		priv->left_out = priv->tree->lines.len > MAX_TREE;

	return line->kind == GRAPH_ENTRY ? hold_line(call, line) : 0;
}

static int slow__string(struct graph_view *view __maybe_unused, struct graph_call *call,
			const struct graph_line *line)
{
	struct tree *tree = ((struct slow_call *)graph_call__priv(call))->tree;
	char text[GRAPH_MAX_LINE];
	struct held_line held = { -1, line->cpu, call->level + 1, 0 };

	if (tree->lines.len > MAX_TREE) {
		tree->left_out++;
		return 0;
	}

	held.len = scnprintf(text, sizeof(text), "/* string: %.*s(%.*s) */", (int)line->name.len,
			     line->name.str, (int)line->args.len, line->args.str);
	if (strbuf_add(&tree->lines, &held, sizeof(held)) ||
	    strbuf_add(&tree->lines, text, held.len))
		return -ENOMEM;

	return 0;
}

static int slow__leave(struct graph_view *view, struct graph_task *task,
		       struct graph_call *call, const struct graph_line *line)
{
	struct slow *slow = container_of(view, struct slow, view);
	struct slow_call *priv = graph_call__priv(call);
	int ret = hold_line(call, line);

	priv->tree->damaged |= !call->whole;
	if (!call->level)
		end_tree(slow, task, call);

	if (ret)
		return ret;

	return has_enough(slow) ? GRAPH_ENOUGH : 0;
}

static void slow__abandon(struct graph_view *view, struct graph_task *task,
			  struct graph_call *call)
{
	struct slow_call *priv = graph_call__priv(call);

	if (priv->tree)
		priv->tree->damaged |= !call->whole;
	if (!call->level)
		end_tree(container_of(view, struct slow, view), task, call);
}

static int slow__finish(struct graph_view *view, const struct graph_stats *stats __maybe_unused)
{
	struct slow *slow = container_of(view, struct slow, view);

	if (!slow->printed)
		pr_warning("No call took %.3f ms or more.\n",
			   (double)slow->threshold / NSEC_PER_MSEC);

	return 0;
}

static void slow__delete(struct graph_view *view)
{
	free(container_of(view, struct slow, view));
}

/* Print calls of @threshold nanoseconds or more, and at most @limit unless that is 0. */
struct graph_view *graph_slow__new(u64 threshold, u64 limit)
{
	struct slow *slow = zalloc(sizeof(*slow));

	if (!slow)
		return NULL;

	slow->view = (struct graph_view){
		.call_size	 = sizeof(struct slow_call),
		.needs_durations = true,
		.needs_body	 = true,
		.prints_running	 = true,
		.enter		 = slow__enter,
		.string		 = slow__string,
		.leave		 = slow__leave,
		.abandon	 = slow__abandon,
		.finish		 = slow__finish,
		.delete		 = slow__delete,
	};
	slow->threshold = threshold;
	slow->limit = limit;

	return &slow->view;
}
