// SPDX-License-Identifier: GPL-2.0
/* Read from /proc where tasks are, and for how long they have been there. */
#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <api/fs/fs.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <perf/threadmap.h>

#include "debug.h"
#include "ftrace/calls.h"
#include "ftrace/live/stacks.h"
#include "ftrace/live/system.h"
#include "intlist.h"
#include "time-utils.h"

/* In the flags of /proc/PID/stat. */
#define PF_KTHREAD	0x00200000
/* How long may be spent on the stacks of running tasks. */
#define ALL_SAMPLES	(2 * NSEC_PER_SEC)
/* For how long a task has to hold its CPU in the kernel, to be taken to spin there. */
#define SPIN_MSECS	500

struct proc_task {
	const char	*dir;
	int		pid;
	/* It is one of perf's threads. */
	bool		own;
	/* A read of one of its files has timed out, so no other is tried that may wait. */
	bool		blocked;
	char		comm[64];
	/* Zero if it is gone. */
	char		state;
	unsigned int	flags;
	int		cpu;
	/* In ticks. */
	u64		user_time;
	u64		system_time;
	/* When it last ran, by the scheduler's clock of its CPU, or zero. */
	u64		last_ran;
	u64		switches;
};

struct proc_tasks {
	glob_t			dirs;
	size_t			nr;
	struct proc_task	*table;
};

/* This file never waits for the task. */
static void read_status(struct proc_task *task)
{
	char *text = ftrace_system__read(NULL, "%s/status", task->dir);
	const char *state = text ? strstr(text, "\nState:\t") : NULL;

	if (state && strstarts(text, "Name:\t")) {
		const char *comm = text + strlen("Name:\t");

		graph_text__copy((struct graph_text){ comm, strcspn(comm, "\n") }, task->comm,
				 sizeof(task->comm));
		state += strlen("\nState:\t");
		task->state = strchr("ZX", *state) ? 0 : *state;
	}

	free(text);
}

/* "pid (comm) state ...", where the name can hold anything. */
static void read_stat(struct proc_task *task)
{
	char *text = ftrace_proc__read(task->dir, "stat", &task->blocked);
	char *comm = text ? strchr(text, '(') : NULL;
	char *rest = comm ? strrchr(comm, ')') : NULL;
	const char *word;

	task->state = 0;
	if (task->blocked)
		read_status(task);

	if (rest) {
		task->pid = atoi(text);
		graph_text__copy((struct graph_text){ comm + 1, rest - comm - 1 }, task->comm,
				 sizeof(task->comm));
	}

	/* As proc_pid_stat(5) numbers them. */
	for (int field = 2; (word = strsep(&rest, " ")); field++) {
		if (field == 3)
			task->state = strchr("ZX", *word) ? 0 : *word;
		else if (field == 9)
			task->flags = strtoul(word, NULL, 10);
		else if (field == 14)
			task->user_time = strtoull(word, NULL, 10);
		else if (field == 15)
			task->system_time = strtoull(word, NULL, 10);
		else if (field == 39)
			task->cpu = clamp(atoi(word), 0, GRAPH_MAX_CPUS - 1);
	}

	free(text);
}

/* Before Linux 6.15, the file needs CONFIG_SCHED_DEBUG. */
static void read_last_ran(struct proc_task *task)
{
	char *text = ftrace_system__read(NULL, "%s/sched", task->dir);
	const char *line = text ? strstr(text, "\nse.exec_start    ") : NULL;
	u64 msecs, nsecs;

	task->last_ran = 0;
	if (line && sscanf(line, " se.exec_start : %" SCNu64 ".%" SCNu64, &msecs, &nsecs) == 2)
		task->last_ran = msecs * NSEC_PER_MSEC + nsecs;

	free(text);
}

/* Both the voluntary ones and the others. */
static void read_switches(struct proc_task *task)
{
	char *text = ftrace_system__read(NULL, "%s/status", task->dir);

	task->switches = 0;
	for (char *p = text; p && (p = strstr(p, "voluntary_ctxt_switches:")); )
		task->switches += strtoull(strchr(p, ':') + 1, &p, 10);

	free(text);
}

static int list_tasks(struct proc_tasks *tasks)
{
	const char *proc = procfs__mountpoint() ?: "/proc";
	char pattern[PATH_MAX];

	*tasks = (struct proc_tasks){};
	scnprintf(pattern, sizeof(pattern), "%s/[0-9]*/task/[0-9]*", proc);
	if (glob(pattern, GLOB_NOSORT, NULL, &tasks->dirs) == GLOB_NOSPACE)
		return -ENOMEM;

	tasks->table = calloc(tasks->dirs.gl_pathc + 1, sizeof(*tasks->table));
	if (!tasks->table)
		return -ENOMEM;

	for (; tasks->nr < tasks->dirs.gl_pathc; tasks->nr++) {
		struct proc_task *task = &tasks->table[tasks->nr];

		task->dir = tasks->dirs.gl_pathv[tasks->nr];
		task->pid = atoi(strrchr(task->dir, '/') + 1);
		task->own = atoi(task->dir + strlen(proc) + 1) == getpid();
	}

	return 0;
}

static void free_tasks(struct proc_tasks *tasks)
{
	ftrace_proc__stop();
	globfree(&tasks->dirs);
	free(tasks->table);
}

/* "[<0>] name+0x10/0x20". Returns -ENOENT if the file cannot be read. */
static int read_frames(struct proc_task *task, struct graph_frames *frames)
{
	char *text = ftrace_proc__read(task->dir, "stack", &task->blocked);
	char *rest = text, *line;
	int ret = text ? 0 : -ENOENT;

	while (!ret && (line = strsep(&rest, "\n"))) {
		strsep(&line, " ");
		if (line && strchr(line, '+'))
			ret = graph_frames__add(frames, (struct graph_text){ line, strlen(line) });
	}

	free(text);
	return ret;
}

/* "number", six arguments, the stack pointer and the program counter. */
static void read_syscall(struct proc_task *task, struct graph_stack *stack)
{
	char *text = stack->kthread ? NULL :
		     ftrace_proc__read(task->dir, "syscall", &task->blocked);
	int len = 0;

	if (text && *text != '-' && sscanf(text, "%*d %*s %*s %*s %*s %*s %*s%n", &len) == 0)
		graph_text__copy((struct graph_text){ text, len }, stack->syscall,
				 sizeof(stack->syscall));

	free(text);
}

struct survey {
	struct graph_stacks	*stacks;
	struct graph_symbols	symbols;
	/* By CLOCK_MONOTONIC. */
	u64			began;
	u64			sample_until;
	bool			no_frames;
	bool			has_frames;
	/*
	 * The scheduler's clock may leave out the time of interrupts and of a hypervisor, so
	 * it cannot be compared with any other. It has got at least as far as this.
	 */
	u64			clocks[GRAPH_MAX_CPUS];
};

static int add_stack(struct survey *survey, struct proc_task *task)
{
	struct graph_stack *stack;
	int ret = 0;

	read_stat(task);
	if (!task->state)
		return 0;

	stack = graph_stacks__add(survey->stacks);
	if (!stack)
		return -ENOMEM;

	stack->pid = task->pid;
	stack->state = task->state;
	stack->kthread = task->flags & PF_KTHREAD;
	memcpy(stack->comm, task->comm, sizeof(stack->comm));

	/* The stack of a task that is on a CPU cannot be read from another. */
	if (task->state == 'R' && !task->blocked)
		return rdclock() < survey->sample_until ?
		       ftrace_sample__take(stack, task->cpu, &survey->symbols) : 0;

	/* On some kernels this is the first file that waits, and stat does not. */
	ret = read_frames(task, &stack->frames);
	if (task->blocked) {
		pr_warning("Note: task %d may be stuck in execve(), as its stack cannot be read.\n",
			   task->pid);
		return 0;
	}

	survey->no_frames |= ret == -ENOENT;
	survey->has_frames |= stack->frames.nr;
	read_syscall(task, stack);

	/* This is read last, so that the stack is from within the time. */
	read_last_ran(task);
	if (task->last_ran && task->last_ran < survey->clocks[task->cpu])
		stack->asleep = survey->clocks[task->cpu] - task->last_ran;
	stack->still = stack->asleep > rdclock() - survey->began;

	return ret == -ENOMEM ? ret : 0;
}

static bool is_wanted(const struct proc_task *task, struct intlist *pids)
{
	return !task->own && (!pids || intlist__has_entry(pids, task->pid));
}

static bool any_is_wanted(struct proc_tasks *tasks, struct intlist *pids)
{
	for (size_t i = 0; i < tasks->nr; i++) {
		if (!is_wanted(&tasks->table[i], pids))
			continue;

		read_stat(&tasks->table[i]);
		if (tasks->table[i].state)
			return true;
	}

	return false;
}

static void read_clocks(struct survey *survey, struct proc_tasks *tasks)
{
	for (struct proc_task *task = tasks->table; task < tasks->table + tasks->nr; task++) {
		int cpu;

		read_stat(task);
		cpu = task->cpu;
		read_last_ran(task);

		/* It may have moved in between, and the time be another CPU's. */
		if (task->last_ran > survey->clocks[cpu])
			read_stat(task);
		if (task->state && !task->blocked && task->cpu == cpu)
			survey->clocks[cpu] = max(survey->clocks[cpu], task->last_ran);
	}
}

/* @pids is NULL for all. */
static int take_stacks(struct graph_stacks *stacks, struct intlist *pids)
{
	struct survey survey = { .stacks = stacks, .began = rdclock() };
	struct proc_tasks tasks;
	int ret = list_tasks(&tasks);

	if (!ret && any_is_wanted(&tasks, pids)) {
		read_clocks(&survey, &tasks);
		survey.sample_until = rdclock() + ALL_SAMPLES;

		for (size_t i = 0; !ret && i < tasks.nr; i++) {
			if (is_wanted(&tasks.table[i], pids))
				ret = add_stack(&survey, &tasks.table[i]);
		}
	}

	if (ret)
		pr_err("Not enough memory for the tasks' stacks\n");
	else if (!tasks.nr || (survey.no_frames && !survey.has_frames))
		pr_warning("Note: the tasks' stacks cannot be read. That needs /proc, CONFIG_STACKTRACE and CAP_SYS_ADMIN.\n");

	graph_symbols__exit(&survey.symbols);
	free_tasks(&tasks);
	return ret;
}

/* The tasks that @instance has traced until just now. Returns an error after a message. */
int ftrace_stacks__of_instance(struct graph_stacks *stacks, const char *instance)
{
	char *text = ftrace_system__read(NULL, "%s/set_ftrace_pid", instance);
	struct intlist *pids = intlist__new(NULL);
	bool all = text && strstarts(text, "no pid");
	char *rest = text, *line;
	int ret = pids ? 0 : -ENOMEM;

	while (ret != -ENOMEM && (line = strsep(&rest, "\n")))
		ret = intlist__add(pids, atoi(line));

	/* A pid may be there twice. */
	if (ret != -ENOMEM)
		ret = 0;

	if (ret)
		pr_err("Not enough memory\n");
	else if (ftrace_system__shares_pids())
		ret = take_stacks(stacks, all ? NULL : pids);
	else
		pr_warning("Note: no stacks are taken, as tasks have other numbers in this PID namespace than in the trace.\n");

	intlist__delete(pids);
	free(text);
	return ret;
}

/* @threads is NULL for all. Returns an error after a message. */
int ftrace_stacks__of_threads(struct graph_stacks *stacks, struct perf_thread_map *threads)
{
	struct intlist *pids = intlist__new(NULL);
	int ret = pids ? 0 : -ENOMEM;

	for (int i = 0; ret != -ENOMEM && threads && i < perf_thread_map__nr(threads); i++)
		ret = intlist__add(pids, perf_thread_map__pid(threads, i));

	if (ret == -ENOMEM)
		pr_err("Not enough memory\n");
	else
		ret = take_stacks(stacks, threads ? pids : NULL);

	intlist__delete(pids);
	return ret;
}

/* The pid of a task that runs on in the kernel and lets no other have its CPU, or zero. */
int ftrace_stacks__find_spinner(void)
{
	struct proc_tasks tasks;
	size_t running = 0;
	int spinner = 0;

	list_tasks(&tasks);
	for (size_t i = 0; i < tasks.nr; i++) {
		struct proc_task task = tasks.table[i];

		read_stat(&task);
		if (task.state == 'R' && !task.own) {
			read_switches(&task);
			tasks.table[running++] = task;
		}
	}

	if (running)
		usleep(SPIN_MSECS * USEC_PER_MSEC);

	for (size_t i = 0; !spinner && i < running; i++) {
		struct proc_task *before = &tasks.table[i], now = *before;

		read_stat(&now);
		read_switches(&now);
		if (now.state != 'R' || now.switches != before->switches)
			continue;

		if (now.blocked || (now.user_time == before->user_time &&
				    now.system_time > before->system_time + 1))
			spinner = now.pid;
	}

	free_tasks(&tasks);
	return spinner;
}
