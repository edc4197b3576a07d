// SPDX-License-Identifier: GPL-2.0
/*
 * Take what the kernel does for a uprobe out of a task's lines, and keep count of its time.
 * A hit looks like this:
 *
 *	do_undefinstr() {			GRAPH_TRAP
 *	  uprobe_pre_sstep_notifier();		GRAPH_FOR_UPROBE
 *	}
 *	do_work_pending() {			GRAPH_TO_USER, which not every kernel has
 *	  __rseq_handle_notify_resume();	GRAPH_CHORE, which ARM does, needed or not
 *	  schedule();				not for the probe, and so shown
 *	  uprobe_notify_resume() {		GRAPH_UPROBE
 *	    the probe's event
 *	  }
 *	}
 *
 * If the probed instruction has to be stepped, the same follows with GRAPH_STEPPED in the
 * trap, and no event. A process also has one page fault for the page that is used for that.
 *
 * Only the time between lines that must belong together is counted. If a filter takes some
 * of them away, too little is thus counted, and never the program's own time.
 */
#include <errno.h>
#include <string.h>

#include "ftrace/model/user.h"

/* The lines that tell what a call is for come long before they take so much. */
#define MAX_HELD	(256 << 10)

const char * const graph_user__timed[] = {
	"do_undefinstr", "do_program_check", "__single_step_exception", "uprobe_notify_resume",
	"uprobe_post_sstep_notifier", NULL
};

/*
 * Only uprobe_notify_resume() calls these, and they make most of a hit's calls. The last is
 * the exception: it frees what the probes have left in a task, at its exit or exec.
 */
const char * const graph_user__unneeded[] = {
	"find_active_uprobe_rcu", "handler_chain", "uprobe_handle_trampoline",
	"arch_uprobe_skip_sstep", "arch_uprobe_copy_ixol", "uprobe_free_utask", NULL
};

/* Each is followed by its body and a null byte. */
struct held_line {
	struct graph_line	line;
	size_t			args;
	char			flags[MAX_FLAGS];
};

static u64 end_of(const struct graph_line *line)
{
	return max(line->time, line->return_time);
}

/* What has happened since the last line that was left out was for a probe too. */
static void count_until(struct user_traps *traps, u64 time)
{
	if (traps->since && time > traps->since) {
		traps->probing += time - traps->since;
		traps->since = time;
	}
}

static void count_from(struct user_traps *traps, u64 time)
{
	traps->gap = traps->since && time > traps->since ? time - traps->since : 0;
	traps->since = time;
}

static void count_gap(struct user_traps *traps)
{
	traps->probing += traps->gap;
	traps->gap = 0;
}

static void take_hidden(struct user_traps *traps, const struct graph_line *line)
{
	if (line->func->role == GRAPH_STEPPED)
		count_gap(traps);

	count_until(traps, end_of(line));
	if (line->kind != GRAPH_ENTRY && line->depth < traps->hidden) {
		traps->hidden = 0;
		if (!traps->wrapper)
			traps->gap = 0;
	}
}

static void hide(struct user_traps *traps, const struct graph_line *line)
{
	traps->hidden = line->depth + 1;
	take_hidden(traps, line);
}

/* @line is the first of a trap, or of a page fault. */
static void hide_exception(struct user_traps *traps, const struct graph_line *line)
{
	count_from(traps, line->time);
	traps->trapped = line->func->role == GRAPH_TRAP;
	hide(traps, line);
}

static void hide_uprobe(struct user_traps *traps, const struct graph_line *line)
{
	if (traps->wrapper && traps->since)
		count_until(traps, line->time);
	else
		count_from(traps, line->time);

	if (traps->trapped)
		count_gap(traps);

	traps->trapped = false;
	hide(traps, line);
}

static void take_wrapper(struct user_traps *traps, const struct graph_line *line)
{
	if (line->kind != GRAPH_RETURN)
		count_from(traps, line->time);

	count_until(traps, end_of(line));
	traps->wrapper = line->kind == GRAPH_ENTRY ? line->depth + 1 : 0;
	traps->trapped &= line->kind == GRAPH_ENTRY;
}

static int show(struct user_task *user, const struct graph_line *line)
{
	user->traps.since = 0;
	return user_task__show(user, line, !!user->traps.wrapper);
}

static int hold(struct user_traps *traps, const struct graph_line *line)
{
	struct held_line held = { .line = *line };

	held.line.known_task = NULL;
	held.line.flags.len = min(line->flags.len, sizeof(held.flags));
	if (line->flags.len)
		memcpy(held.flags, line->flags.str, held.line.flags.len);
	if (line->args.len)
		held.args = line->args.str - line->body.str;

	if (strbuf_add(&traps->held, &held, sizeof(held)) ||
	    strbuf_add(&traps->held, line->body.str ?: "", line->body.len) ||
	    strbuf_addch(&traps->held, '\0'))
		return -ENOMEM;

	return 0;
}

static const struct graph_line *first_held(const struct user_traps *traps)
{
	return &((const struct held_line *)traps->held.buf)->line;
}

static int show_held(struct user_task *user)
{
	struct strbuf *lines = &user->traps.held;
	int ret = 0;

	for (const char *p = lines->buf; !ret && p < lines->buf + lines->len; ) {
		struct held_line held;

		memcpy(&held, p, sizeof(held));
		p += sizeof(held);
		held.line.comm = user_task__comm(user);
		held.line.flags.str = held.flags;
		held.line.body.str = p;
		held.line.args.str = p + held.args;
		p += held.line.body.len + 1;

		ret = show(user, &held.line);
	}

	lines->len = 0;
	return ret;
}

static void hide_held(struct user_traps *traps)
{
	hide_exception(traps, first_held(traps));
	traps->held.len = 0;
}

/* The lines that are held can wait no longer. Most traps are a probe's, and most faults not. */
int user_traps__settle(struct user_task *user)
{
	if (!user->traps.held.len)
		return 0;
	if (first_held(&user->traps)->func->role != GRAPH_TRAP)
		return show_held(user);

	hide_held(&user->traps);
	return 0;
}

static int take_held(struct user_task *user, const struct graph_line *line)
{
	struct user_traps *traps = &user->traps;

	if (line->func->role == GRAPH_FOR_UPROBE || line->func->role == GRAPH_STEPPED) {
		hide_held(traps);
		take_hidden(traps, line);
		return 0;
	}

	if (hold(traps, line))
		return -ENOMEM;
	if (line->depth <= first_held(traps)->depth)
		return show_held(user);

	return traps->held.len > MAX_HELD ? user_traps__settle(user) : 0;
}

/* Take the line of a kernel call, and hand it to user_task__show() unless it is for a probe. */
int user_traps__take(struct user_task *user, const struct graph_line *line)
{
	struct user_traps *traps = &user->traps;
	enum graph_role role = line->func->role;
	bool from_user = line->kind != GRAPH_RETURN && !user->in_kernel;
	/* How many calls the task was in just before the line. */
	int inside = line->kind == GRAPH_RETURN ? line->depth + 1 : line->depth;

	if (traps->held.len)
		return take_held(user, line);

	/* Their returns may be missing. */
	if (inside < traps->hidden)
		traps->hidden = 0;
	if (inside < traps->wrapper)
		traps->wrapper = 0;

	if (traps->hidden)
		take_hidden(traps, line);
	else if (role == GRAPH_UPROBE)
		hide_uprobe(traps, line);
	else if (role == GRAPH_CHORE && traps->wrapper && traps->trapped)
		hide(traps, line);
	else if (line->depth < traps->wrapper || (role == GRAPH_TO_USER && traps->trapped))
		take_wrapper(traps, line);
	else if (from_user && role == GRAPH_TRAP && user->calls->opts.user->filtered)
		hide_exception(traps, line);
	else if (from_user && line->kind == GRAPH_ENTRY &&
		 (role == GRAPH_TRAP || role == GRAPH_FAULT))
		return hold(traps, line);
	else
		return show(user, line);

	return 0;
}

/* Bring the count up to a probe's event. Returns false if the trace has no calls to go by. */
bool user_traps__hit(struct user_traps *traps, u64 time)
{
	if (!traps->hidden && !traps->wrapper && !traps->trapped)
		return false;

	if (traps->trapped)
		count_gap(traps);

	traps->trapped = false;
	count_until(traps, time);
	return true;
}

/* Time off the CPU is a wait, also if it is in the middle of a probe. */
void user_traps__switch_out(struct user_traps *traps, u64 time)
{
	if (traps->hidden)
		count_until(traps, time);

	traps->since = 0;
}

void user_traps__switch_in(struct user_traps *traps, u64 time)
{
	if (traps->hidden)
		traps->since = time;
}

void user_traps__reset(struct user_traps *traps)
{
	strbuf_release(&traps->held);
	*traps = (struct user_traps){ .held = STRBUF_INIT };
}
