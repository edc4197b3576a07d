// SPDX-License-Identifier: GPL-2.0
/* Which task each line of a graph trace is from, and when that task is off the CPU. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/model/model.h"

/* How far a call's time stamps can be from agreeing with its duration. */
#define MAX_SKEW	((s64)NSEC_PER_MSEC)

void graph_task__describe(const struct graph_task *task, char *buf, size_t size)
{
	if (task->pid < 0)
		scnprintf(buf, size, "a task on CPU %d", task->cpu);
	else
		scnprintf(buf, size, "%s-%d", *task->comm ? task->comm : "<...>", task->pid);
}

static size_t hash_pid(long key, void *ctx __maybe_unused)
{
	return key;
}

static bool same_pid(long a, long b, void *ctx __maybe_unused)
{
	return a == b;
}

/* @task has a line. If there has been a gap since its last, its calls may have ended there. */
struct graph_task *graph_calls__catch_up(struct graph_calls *calls, struct graph_task *task)
{
	if (task && task->generation != calls->generation) {
		graph_calls__abandon(calls, task, 0);
		task->generation = calls->generation;
		task->off_since = 0;
		task->interrupted = false;
	}

	return task;
}

static struct graph_task *new_task(struct graph_calls *calls, int pid, int cpu)
{
	struct graph_task *task = zalloc(sizeof(*task));

	if (task) {
		task->pid = pid;
		task->cpu = cpu;
		INIT_LIST_HEAD(&task->busy);
		list_add_tail(&task->list, &calls->tasks);
	}

	return task;
}

/* Each CPU has a task 0 of its own. */
static long task_key(int pid, int cpu)
{
	return pid ?: -1 - cpu;
}

static struct graph_task *find_task(struct graph_calls *calls, int pid, int cpu)
{
	struct graph_task *task = NULL;

	hashmap__find(&calls->pids, task_key(pid, cpu), &task);
	return task;
}

static struct graph_task *get_task(struct graph_calls *calls, int pid, int cpu,
				   struct graph_text comm)
{
	struct graph_task *task = find_task(calls, pid, cpu);

	if (!task) {
		task = new_task(calls, pid, cpu);
		if (!task || hashmap__add(&calls->pids, task_key(pid, cpu), task))
			return NULL;
	}

	if (comm.len && (comm.len >= sizeof(task->comm) || task->comm[comm.len] ||
			 memcmp(task->comm, comm.str, comm.len)))
		graph_text__copy(comm, task->comm, sizeof(task->comm));

	return task;
}

static void move_calls(struct graph_calls *calls, struct graph_task *to, struct graph_task *from)
{
	if (from->top)
		graph_calls__abandon(calls, graph_calls__catch_up(calls, to), 0);
	if (calls->view->move)
		calls->view->move(calls->view, to, from);
	if (!from->top)
		return;

	to->top = from->top;
	to->generation = from->generation;
	to->last_line = from->last_line;
	to->last_time = from->last_time;
	to->said_running = from->said_running;
	to->dead = false;
	from->top = NULL;
	graph_calls__set_busy(calls, to);
}

/* The trace has at last said whose lines those on @cpu were. */
static struct graph_task *name_task(struct graph_calls *calls, int cpu,
				    const struct graph_line *line)
{
	struct graph_task *task = get_task(calls, line->pid, line->cpu, line->comm);
	struct graph_task *unnamed = calls->running[cpu];

	if (task && unnamed && unnamed->pid < 0) {
		move_calls(calls, task, unnamed);
		if (!task->returns) {
			task->returns = unnamed->returns;
			unnamed->returns = NULL;
		}
	}

	calls->running[cpu] = task;
	calls->nr_cpus = max(calls->nr_cpus, cpu + 1);
	return task;
}

int graph_calls__new_task(struct graph_calls *calls, const struct graph_line *line)
{
	int cpu = line->cpu;

	if (calls->trace.layout & GRAPH_TASK)
		return 0;

	if (calls->trace.has_layout && !(calls->trace.layout & GRAPH_CPU)) {
		if (calls->only_cpu >= 0 && calls->only_cpu != cpu) {
			pr_err("%s: the lines of several CPUs are mixed, with no column to tell them apart.\n"
			       "Trace with the option funcgraph-cpu or funcgraph-proc.\n",
			       calls->opts.file);
			return -EINVAL;
		}
		calls->only_cpu = cpu;
		cpu = 0;
	}

	if (!name_task(calls, cpu, line))
		return -ENOMEM;

	calls->running[cpu] = get_task(calls, line->next_pid, line->cpu, line->next_comm);
	return calls->running[cpu] ? 0 : -ENOMEM;
}

/* Could @line, of @func, be the first of @task's on another CPU? */
static bool resumes(struct graph_calls *calls, struct graph_task *task,
		    const struct graph_line *line, struct graph_func *func)
{
	if (!task || !task->pid || !task->top || task->generation != calls->generation)
		return false;

	if (line->kind == GRAPH_RETURN)
		return task->top->depth == line->depth && task->top->func == func;

	return task->top->depth == line->depth - 1;
}

/*
 * Without a task column, the kernel names a task only when it follows another on
 * the same CPU. One that moves to a CPU, or from one, before that has happened
 * there can be known only by the calls that it is in the middle of.
 */
void graph_calls__follow_migration(struct graph_calls *calls, struct graph_task *task,
				   const struct graph_line *line, struct graph_func *func)
{
	struct graph_task *other, *next, *found = NULL;
	int candidates = 0;

	if (task->top || !task->pid || !func || !calls->stats.entries ||
	    (line->kind != GRAPH_RETURN && func->role != GRAPH_SWITCHED_IN))
		return;

	if (task->pid < 0) {
		list_for_each_entry_safe(other, next, &calls->busy, busy) {
			if (resumes(calls, other, line, func) && !candidates++)
				found = other;
			if (!other->top)
				list_del_init(&other->busy);
			if (candidates > 1)
				return;
		}
	} else {
		for (int cpu = 0; cpu < calls->nr_cpus; cpu++) {
			other = calls->running[cpu];
			if (resumes(calls, other, line, func) && other->pid < 0 && !candidates++)
				found = other;
		}
	}

	if (candidates != 1)
		return;

	move_calls(calls, task, found);
	calls->stats.guessed_moves++;
	/* Its children on this CPU have been taken for outermost calls. */
	if (line->kind == GRAPH_RETURN)
		task->top->whole = false;
}

/* The call of @task's that @line could be the return from. @func may be NULL. */
static struct graph_call *call_for(struct graph_task *task, const struct graph_line *line,
				   struct graph_func *func)
{
	struct graph_call *call = task->top;

	while (call && call->depth > line->depth)
		call = call->parent;

	return call && call->depth == line->depth && (!func || func == call->func) ? call : NULL;
}

/*
 * A thread that calls execve() returns from it with its leader's pid. If @line is
 * such a return, give @task the calls of the thread that entered at the right time.
 */
void graph_calls__follow_exec(struct graph_calls *calls, struct graph_task *task,
			      const struct graph_line *line, struct graph_func *func)
{
	struct graph_task *other, *next, *thread = NULL;
	s64 least = MAX_SKEW;

	if (!(calls->roles & BIT(GRAPH_EXEC)))
		return;
	if (!line->time || line->duration < 0 || (!task->dead && call_for(task, line, func)))
		return;

	list_for_each_entry_safe(other, next, &calls->busy, busy) {
		struct graph_call *call = call_for(other, line, func);
		s64 skew;

		if (!other->top)
			list_del_init(&other->busy);
		if (!call || call->func->role != GRAPH_EXEC || other == task ||
		    other->generation != calls->generation)
			continue;

		skew = llabs((s64)(line->time - call->start) - line->duration);
		if (skew < least) {
			least = skew;
			thread = other;
		}
	}

	if (!thread)
		return;

	/* Its children since the change have been taken for the leader's. */
	if (task->last_line > thread->last_line)
		call_for(thread, line, func)->whole = false;

	move_calls(calls, task, thread);
	task->off_since = 0;
}

struct graph_task *graph_calls__task_of(struct graph_calls *calls, const struct graph_line *line)
{
	if (line->known_task) {
		if (!*line->known_task)
			*line->known_task = get_task(calls, line->pid, line->cpu, line->comm);

		return graph_calls__catch_up(calls, *line->known_task);
	}

	if (line->columns & GRAPH_TASK)
		return graph_calls__catch_up(calls,
					     get_task(calls, line->pid, line->cpu, line->comm));

	if (!calls->running[line->cpu]) {
		if (!calls->unnamed[line->cpu])
			calls->unnamed[line->cpu] = new_task(calls, -1, line->cpu);
		calls->running[line->cpu] = calls->unnamed[line->cpu];
		calls->nr_cpus = max(calls->nr_cpus, line->cpu + 1);
	}

	return graph_calls__catch_up(calls, calls->running[line->cpu]);
}

/* If the task has been off the CPU, it has been until @time. */
void graph_task__wait_until(struct graph_task *task, u64 time)
{
	if (task->top && task->off_since && time > task->off_since) {
		s64 *wait = task->preempted ? &task->top->own.preempt : &task->top->own.sleep;

		*wait = add(*wait, time - task->off_since);
	}

	task->off_since = 0;
}

/* With no entries, a task's first line comes after the waits in its call. */
static int keep_wait(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *prev = get_task(calls, line->pid, line->cpu, line->comm);
	struct graph_task *next = find_task(calls, line->next_pid, line->cpu);

	if (!prev || graph_returns__switch_out(calls, prev, line))
		return -ENOMEM;

	return next ? graph_returns__switch_in(calls, next, line->time) : 0;
}

int graph_calls__sched_switch(struct graph_calls *calls, const struct graph_line *line)
{
	struct graph_task *prev, *next;

	calls->trace.has_switches = true;
	if (line->columns & GRAPH_TIME)
		calls->stats.switches++;
	else if (!line->dead)
		return 0;

	if (line->columns & GRAPH_TASK)
		prev = find_task(calls, line->pid, line->cpu);
	else
		prev = name_task(calls, line->cpu, line);
	if (graph_calls__catch_up(calls, prev)) {
		prev->off_since = line->time;
		prev->preempted = line->preempted && line->pid;
		prev->dead = line->dead;
	}

	if (!calls->stats.entries && keep_wait(calls, line))
		return -ENOMEM;

	next = find_task(calls, line->next_pid, line->cpu);
	if (!graph_calls__catch_up(calls, next))
		return 0;

	/* The pid is another task's now. */
	if (next->dead)
		graph_calls__abandon(calls, next, 0);
	next->dead = false;

	graph_task__wait_until(next, line->time);
	return 0;
}

/* Of the calls that tell how far it has got with exiting, the innermost. */
static enum graph_role exit_stage(const struct graph_task *task)
{
	for (const struct graph_call *call = task->top; call; call = call->parent) {
		enum graph_role role = call->func->role;

		if (role == GRAPH_SCHEDULE || role == GRAPH_EXIT || role == GRAPH_DEAD)
			return role;
	}

	return GRAPH_ORDINARY;
}

/* Is it in calls that it will never return from, as it is no more? */
bool graph_calls__has_exited(struct graph_calls *calls, const struct graph_task *task)
{
	enum graph_role stage = exit_stage(task);

	return task->dead || stage == GRAPH_DEAD ||
	       (stage == GRAPH_EXIT && task->pid > 0 && task->pid == calls->exited_pid);
}

/* It can get stuck on its way out, and only its last switch would say that it did not. */
bool graph_calls__may_have_exited(struct graph_calls *calls, const struct graph_task *task)
{
	return !calls->opts.has_exits && !calls->trace.has_switches &&
	       exit_stage(task) == GRAPH_EXIT;
}

void graph_calls__init_tasks(struct graph_calls *calls)
{
	calls->only_cpu = -1;
	hashmap__init(&calls->pids, hash_pid, same_pid, NULL);
	INIT_LIST_HEAD(&calls->tasks);
	INIT_LIST_HEAD(&calls->busy);
}

void graph_calls__free_tasks(struct graph_calls *calls)
{
	struct graph_task *task, *next;

	list_for_each_entry_safe(task, next, &calls->tasks, list) {
		graph_calls__abandon(calls, task, 0);
		graph_returns__forget(task);
		free(task);
	}

	hashmap__clear(&calls->pids);
}
