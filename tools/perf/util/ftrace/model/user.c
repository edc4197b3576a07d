// SPDX-License-Identifier: GPL-2.0
/*
 * Stand between the decoder and the model, and make calls of the hits of the probes on user
 * functions. The model gets lines as if the graph tracer had followed those functions too,
 * with the kernel's calls indented under them. A duration is less the time of the probes.
 *
 * A return probe does not fire for a call that is left in some other way. The stack pointer
 * shows that at the task's next hit: it is back above what the call was entered with.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <linux/sizes.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/model/user.h"

#define EXITS	"ends here with its callers, as the task exits"
#define EXECS	"ends here with its callers, as the task runs another program"
/* Those of user mode. A probe's event has all its flags set, which reads as an NMI. */
#define FLAGS	"....."

struct graph_user {
	struct list_head	tasks;
	/* How often events have been lost. */
	u64			gaps;
	/* The time that some hit took is not known. */
	bool			untimed;
	/* The calls that were seen to be over without a return. */
	u64			abandoned;
	struct {
		struct graph_func	*func;
		u64			calls;
	}			funcs[];
};

/* Returns NULL for want of memory. */
static struct user_task *task_of(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *task = graph_calls__task_of(calls, line);
	struct user_task *user = task ? task->user : NULL;

	if (task && !user) {
		user = zalloc(sizeof(*user));
		if (!user)
			return NULL;

		user->calls = calls;
		user->task = task;
		task->user = user;
		list_add_tail(&user->list, &calls->user->tasks);
	}

	/* The model has given up the task's calls too. */
	if (user && user->gaps != calls->user->gaps) {
		user->gaps = calls->user->gaps;
		user->nr = 0;
		user->probes = 0;
		user->in_kernel = 0;
		user->ending = NULL;
		user_traps__reset(&user->traps);
	}

	return user;
}

/* That of the task which a switch or an exec names beside its own. */
static struct user_task *other_task(struct graph_calls *calls, const struct graph_line *line)
{
	return task_of(calls, &(struct graph_line){
		.columns = line->columns,
		.cpu	 = line->cpu,
		.pid	 = line->next_pid,
	});
}

static void note_line(struct user_task *user, const struct graph_line *line, u64 time)
{
	struct graph_line *last = &user->last;

	last->columns = line->columns;
	last->time = time;
	last->cpu = line->cpu;
	last->pid = line->pid;
	last->flags = (struct graph_text){ FLAGS, line->flags.len ? strlen(FLAGS) : 0 };
}

static struct graph_line new_line(struct user_task *user, enum graph_line_kind kind, u32 id,
				  int depth)
{
	struct graph_line line = user->last;

	line.kind = kind;
	line.comm = user_task__comm(user);
	line.depth = depth;
	line.duration = -1;
	line.func = user->calls->user->funcs[id].func;
	line.name = (struct graph_text){ line.func->name, strlen(line.func->name) };
	return line;
}

/* The line's text is its name, with @before and @after. */
static int give(struct user_task *user, struct graph_line line, const char *before,
		const char *after)
{
	char body[GRAPH_MAX_NAME + 128];

	if (user->calls->view->needs_body) {
		line.body.str = body;
		line.body.len = scnprintf(body, sizeof(body), "%s%s%s", before, line.name.str,
					  after);
	}

	return graph_calls__take(user->calls, &line);
}

static int give_pending(struct user_task *user)
{
	struct graph_line line;

	if (!user->pending)
		return 0;

	user->pending = false;
	line = new_line(user, GRAPH_ENTRY, user->frames[user->nr - 1].id, user->nr - 1);
	return give(user, line, "", "() {");
}

static int remark(struct user_task *user, u32 id, const char *text)
{
	return give(user, new_line(user, GRAPH_EVENT, id, user->nr), "", text);
}

/* The innermost frame ends at the task's last line. */
static int leave(struct user_task *user)
{
	const struct user_frame *frame = &user->frames[--user->nr];
	u64 spent = user->traps.probing - frame->probing;
	u64 time = max(user->last.time, frame->start) - frame->start;
	struct graph_line line = new_line(user, GRAPH_RETURN, frame->id, user->nr);

	line.duration = time > spent ? min_t(u64, time - spent, MAX_TIME) : 0;
	if (!user->pending)
		return give(user, line, "} /* ", " */");

	user->pending = false;
	line.kind = GRAPH_LEAF;
	line.return_time = line.time;
	line.time = frame->start;
	return give(user, line, "", "();");
}

static int leave_all(struct user_task *user)
{
	int ret = user->nr ? remark(user, user->frames[user->nr - 1].id, user->ending) : 0;

	while (!ret && user->nr)
		ret = leave(user);

	user->probes = 0;
	user->ending = NULL;
	return ret;
}

/* Give the model the line of a kernel call, which has lost @lift of its callers. */
int user_task__show(struct user_task *user, const struct graph_line *line, int lift)
{
	bool outermost = !user->in_kernel || line->depth < user->in_kernel;
	struct graph_line moved = *line;
	int ret = give_pending(user);

	/* Better before that call than in it, for it does not return. */
	if (outermost && line->kind == GRAPH_ENTRY && line->func->role == GRAPH_EXIT) {
		note_line(user, line, line->time);
		user->ending = ": " EXITS;
	}

	if (!ret && user->ending && outermost && line->kind != GRAPH_RETURN)
		ret = leave_all(user);
	if (outermost)
		user->in_kernel = line->kind == GRAPH_ENTRY ? line->depth + 1 : 0;

	note_line(user, line, max(line->time, line->return_time));
	moved.depth = clamp(line->depth - lift + user->nr, 0, GRAPH_MAX_DEPTH);

	return ret ?: graph_calls__take(user->calls, &moved) ?:
	       user->ending && !user->in_kernel ? leave_all(user) : 0;
}

/* Give up the frames that were entered with a stack pointer below @sp. */
static int abandon_below(struct user_task *user, u64 sp)
{
	int ret = 0;

	while (!ret && user->nr && user->frames[user->nr - 1].sp < sp) {
		ret = remark(user, user->frames[user->nr - 1].id,
			     ": has been left without a return, as by longjmp()");
		user->calls->user->abandoned++;
		user->nr--;
		graph_calls__abandon(user->calls, user->task, user->nr);
	}

	return ret;
}

static void count_probes(struct user_task *user)
{
	user->probes = 0;
	for (int i = 0; i < user->nr; i++)
		user->probes += user->frames[i].probes;
}

/*
 * After a jump from a function that has a return probe, the return address is still that of
 * the kernel's trampoline, which is at the start of a page. Bit 0 may say Thumb.
 */
static bool is_jump(const struct user_task *user, const struct graph_user_hit *hit)
{
	return user->nr && user->frames[user->nr - 1].sp == hit->sp && hit->lr % SZ_4K <= 1;
}

static int take_call(struct user_task *user, const struct graph_user_hit *hit)
{
	bool has_room = user->probes < MAX_RETURN_PROBES;
	bool jump = is_jump(user, hit);
	int ret;

	/* It is a loop that begins at the function's first instruction. */
	if (jump && user->frames[user->nr - 1].id == hit->id) {
		user->frames[user->nr - 1].probes += has_room;
		user->probes += has_room;
		return 0;
	}

	ret = abandon_below(user, hit->sp + !jump);
	if (ret)
		return ret;

	user->calls->user->funcs[hit->id].calls++;
	if (user->calls->opts.user->table[hit->id].only_entry)
		return remark(user, hit->id, ": called");
	if (!has_room)
		return give(user, new_line(user, GRAPH_USER_TOO_DEEP, hit->id, user->nr),
			    GRAPH_USER_TOO_DEEP_TEXT ": ", "");

	user->frames[user->nr++] = (struct user_frame){
		.id	 = hit->id,
		.probes	 = 1,
		.sp	 = hit->sp,
		.start	 = user->last.time,
		.probing = user->traps.probing,
	};
	user->pending = true;
	count_probes(user);
	return 0;
}

static bool ends_innermost(const struct user_task *user, const struct graph_user_hit *hit)
{
	return user->nr && user->frames[user->nr - 1].id == hit->id &&
	       user->frames[user->nr - 1].sp == hit->sp;
}

/* One that matches no frame is from a loop, or from before the trace, a gap or a fork. */
static int take_return(struct user_task *user, const struct graph_user_hit *hit)
{
	int ret = abandon_below(user, hit->sp);

	if (!ret && ends_innermost(user, hit))
		ret = leave(user);

	count_probes(user);
	return ret;
}

/* Before any line of the task's that is neither a call's nor a probe's. */
static int catch_up(struct user_task *user)
{
	return user_traps__settle(user) ?: give_pending(user);
}

static int take_hit(struct user_task *user, const struct graph_line *line,
		    const struct graph_user_hit *hit)
{
	struct graph_user *all = user->calls->user;
	int ret = user_traps__settle(user);

	if (!ret && (hit->kind == GRAPH_HIT_CALL || !ends_innermost(user, hit)))
		ret = give_pending(user);
	if (!ret && user->ending)
		ret = leave_all(user);
	if (ret)
		return ret;

	if (!user_traps__hit(&user->traps, line->time) && !all->gaps && user->last.time)
		all->untimed = true;

	user->in_kernel = 0;
	note_line(user, line, line->time);
	return hit->kind == GRAPH_HIT_CALL ? take_call(user, hit) : take_return(user, hit);
}

static int take_end(struct user_task *user, const struct graph_line *line, const char *why)
{
	int ret = catch_up(user);

	note_line(user, line, line->time);
	user->ending = why;
	return ret ?: user->in_kernel ? 0 : leave_all(user);
}

/* A thread that calls execve() has its leader's pid by now, and its own has gone. */
static int take_exec(struct user_task *user, const struct graph_line *line)
{
	struct user_task *thread = other_task(user->calls, line);

	if (!thread)
		return -ENOMEM;

	thread->ending = ": " EXECS;
	return catch_up(thread) ?: take_end(user, line, thread->ending);
}

static int complain(int ret)
{
	if (ret == -ENOMEM)
		pr_err("Not enough memory for the calls of user functions\n");

	return ret;
}

/* @line has the columns of the event. Returns as graph_calls__take() does, or -EBADMSG. */
int graph_user__take_hit(struct graph_calls *calls, const struct graph_line *line,
			 const struct graph_user_hit *hit)
{
	struct user_task *user = task_of(calls, line);

	if (!user)
		return complain(-ENOMEM);
	if (hit->kind == GRAPH_HIT_EXEC)
		return complain(take_exec(user, line));
	if (hit->kind == GRAPH_HIT_EXIT)
		return complain(take_end(user, line, ": " EXITS));

	return hit->id < calls->opts.user->nr ? complain(take_hit(user, line, hit)) : -EBADMSG;
}

static int take_switch(struct user_task *prev, const struct graph_line *line)
{
	struct user_task *next = other_task(prev->calls, line);

	if (!next)
		return -ENOMEM;

	user_traps__switch_out(&prev->traps, line->time);
	user_traps__switch_in(&next->traps, line->time);
	return 0;
}

static int take_line(struct graph_calls *calls, const struct graph_line *line)
{
	struct user_task *user;
	int ret;

	if (line->kind == GRAPH_LOST) {
		ret = graph_user__flush(calls);
		calls->user->gaps++;
		return ret ?: graph_calls__take(calls, line);
	}

	user = task_of(calls, line);
	if (!user)
		return -ENOMEM;
	if (line->func)
		return user_traps__take(user, line);
	if (line->kind == GRAPH_STRING && user->traps.hidden)
		return 0;

	/* No view is to see this one, so a call that it is in can still be a leaf. */
	if (line->kind == GRAPH_SCHED_SWITCH && !line->dead && calls->opts.user->hides_switches)
		return user_traps__settle(user) ?: take_switch(user, line);

	ret = catch_up(user);
	if (!ret && line->kind == GRAPH_SCHED_SWITCH)
		ret = take_switch(user, line);

	return ret ?: graph_calls__take(calls, line);
}

/* In place of graph_calls__take(). The line of a call must have its @func. */
int graph_user__take(struct graph_calls *calls, const struct graph_line *line)
{
	return complain(take_line(calls, line));
}

/* There are no more lines for now, so give the entries that have been waiting for one. */
int graph_user__flush(struct graph_calls *calls)
{
	struct user_task *user;

	list_for_each_entry(user, &calls->user->tasks, list) {
		int ret = give_pending(user);

		if (ret)
			return ret;
	}

	return 0;
}

/* The model times a call that is still running from its start, so move that on. */
static void discount_running(struct user_task *user)
{
	for (struct graph_call *call = user->task->top; call; call = call->parent) {
		if (call->func->role == GRAPH_USER && call->depth < user->nr)
			call->start += user->traps.probing - user->frames[call->depth].probing;
	}
}

/* Before the model ends the trace. */
int graph_user__finish(struct graph_calls *calls)
{
	struct user_task *user;

	list_for_each_entry(user, &calls->user->tasks, list) {
		int ret;

		if (user->gaps != calls->user->gaps)
			continue;

		ret = catch_up(user) ?: user->ending ? leave_all(user) : 0;
		if (ret)
			return min(ret, 0);

		discount_running(user);
	}

	return 0;
}

static void print_entries(struct graph_calls *calls)
{
	const struct graph_user_funcs *funcs = calls->opts.user;
	u32 nr = 0;

	for (u32 id = 0; id < funcs->nr; id++) {
		u64 count = calls->user->funcs[id].calls;

		if (!funcs->table[id].only_entry || !count)
			continue;

		if (!nr)
			pr_warning("Note: these have no times, as only their entries were probed.\n"
				   "Each count is of the hits of a first instruction, so a loop that begins there adds to it:\n");
		if (nr++ < MAX_LISTED || verbose > 0)
			pr_warning("%12" PRIu64 "   %s\n", count, funcs->table[id].name);
	}

	if (nr > MAX_LISTED && verbose <= 0)
		pr_warning("  and %u more, which -v lists\n", nr - MAX_LISTED);
}

/* The functions of a file are together in the table, and each name ends in "[file]". */
static void print_unused_files(struct graph_calls *calls)
{
	const struct graph_user_funcs *funcs = calls->opts.user;
	bool called = false;

	for (u32 id = 0; id < funcs->nr; id++) {
		const char *file = strchr(funcs->table[id].name, '[');

		called |= calls->user->funcs[id].calls > 0;
		if (id + 1 < funcs->nr && !strcmp(file, strchr(funcs->table[id + 1].name, '[')))
			continue;

		if (!called)
			pr_warning("Note: the traced tasks called none of the user functions in %.*s.\n",
				   (int)(strlen(file) - strlen("[]")), file + 1);
		called = false;
	}
}

void graph_user__print_notes(struct graph_calls *calls)
{
	const struct graph_user *all = calls->user;

	if (!calls->enough)
		print_unused_files(calls);
	if (all->untimed)
		pr_warning("Note: the user functions' times include the probes', as the kernel's calls for those were not traced.\n");
	if (all->abandoned)
		pr_warning("Note: %" PRIu64
			   " calls of user functions were left without a return, as by longjmp(), and are not counted.\n"
			   "What the kernel did until the next user function was called or returned is still under them.\n",
			   all->abandoned);

	print_entries(calls);
}

int graph_user__init(struct graph_calls *calls)
{
	const struct graph_user_funcs *funcs = calls->opts.user;

	calls->user = zalloc(sizeof(*calls->user) + funcs->nr * sizeof(calls->user->funcs[0]));
	if (!calls->user)
		return -ENOMEM;

	INIT_LIST_HEAD(&calls->user->tasks);

	for (u32 id = 0; id < funcs->nr; id++) {
		calls->user->funcs[id].func = graph_calls__user_func(calls, funcs->table[id].name);
		if (!calls->user->funcs[id].func)
			return -ENOMEM;
	}

	return 0;
}

void graph_user__free(struct graph_calls *calls)
{
	struct user_task *user, *next;

	if (!calls->user)
		return;

	list_for_each_entry_safe(user, next, &calls->user->tasks, list) {
		user_traps__reset(&user->traps);
		free(user);
	}

	zfree(&calls->user);
}
