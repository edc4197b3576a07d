// SPDX-License-Identifier: GPL-2.0
/*
 * The slowest initcalls and driver probes of a boot, each with the calls that took
 * its time. The trace need have only returns, which have no arguments. The names are
 * from initcall_debug's messages, which the event printk:console puts among the
 * lines of the task that prints them:
 *
 *   calling  FUNCTION @ PID
 *   initcall FUNCTION returned N after N usecs
 *   probe of DEVICE with driver DRIVER returned N after N usecs
 *
 * Those have the name of a module's initcall too, whose symbol is gone by the time
 * that the trace is read. Their times are the second choice, as they are counted in
 * jiffies until there is a clock source.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/list_sort.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/views.h"
#include "ftrace/views/tree.h"
#include "hashmap.h"

#define DEFAULT_ROWS	10
#define INIT_PID	1
/* As much as printk takes. */
#define MAX_MESSAGE	1024
#define MAX_USECS	1000000000000LL
/* The initcall that starts the tracer, and so the first that ends in the trace. */
#define FIRST_INITCALL	"init_graph_trace"
/* From the end of this one on, initcall_debug's times are not in jiffies. */
#define CLOCK_INITCALL	"clocksource_done_booting"

/* An initcall, a probe or another call. Times are in nanoseconds. */
struct step {
	struct list_head	list;
	/* In its task's list, for a probe that may yet turn out to be a worker's. */
	struct list_head	unplaced;
	u64			start;
	u64			time;
	int			result;
	char			*name;
	char			*place;
	char			*calls;
};

struct table {
	const char		*title;
	struct list_head	steps;
	u64			kept;
	u64			seen;
};

struct boot_task {
	struct list_head	list;
	u64			gaps;
	struct graph_forest	forest;
	/* The initcall that it is in, or NULL, and when its latest began. */
	char			*initcall;
	u64			initcall_start;
	/* A probe that has returned, and is about to be named. */
	struct step		*probe;
	struct list_head	unplaced;
};

struct boot {
	struct graph_view	view;
	u64			rows;
	struct table		initcalls;
	struct table		probes;
	struct table		others;
	struct list_head	tasks;
	struct hashmap		pids;
	u64			gaps;
	bool			has_messages;
	bool			has_start;
	bool			has_clock;
	u64			begin;
	u64			end;
	/* Zero if the trace does not say. */
	u64			init_started;
};

static size_t hash_pid(long key, void *ctx __maybe_unused)
{
	return key;
}

static bool same_pid(long a, long b, void *ctx __maybe_unused)
{
	return a == b;
}

static void step__delete(struct step *step)
{
	if (!step)
		return;

	list_del(&step->list);
	list_del(&step->unplaced);
	free(step->name);
	free(step->place);
	free(step->calls);
	free(step);
}

/* @tree has its calls. Returns NULL for want of memory. */
static struct step *step__new(const char *name, u64 end, u64 time, const struct graph_tree *tree)
{
	struct step *step = zalloc(sizeof(*step));

	if (!step)
		return NULL;

	INIT_LIST_HEAD(&step->list);
	INIT_LIST_HEAD(&step->unplaced);
	step->start = end - min(time, end);
	step->time = time;
	step->name = strdup(name);
	step->calls = graph_tree__describe(tree, time / 10);
	if (step->name && step->calls)
		return step;

	step__delete(step);
	return NULL;
}

static int set_text(char **text, const char *prefix, const char *rest)
{
	free(*text);
	if (asprintf(text, "%s%s", prefix, rest) >= 0)
		return 0;

	*text = NULL;
	return -ENOMEM;
}

static int compare_steps(void *arg __maybe_unused, const struct list_head *first,
			 const struct list_head *second)
{
	return list_entry(first, struct step, list)->time <
	       list_entry(second, struct step, list)->time;
}

static void table__cut(struct table *table, u64 rows)
{
	list_sort(NULL, &table->steps, compare_steps);

	for (; table->kept > rows; table->kept--)
		step__delete(list_last_entry(&table->steps, struct step, list));
}

/* @step is NULL for want of memory, or else is taken, and may be gone at once. */
static int add_step(struct boot *boot, struct table *table, struct step *step)
{
	if (!step)
		return -ENOMEM;

	list_add_tail(&step->list, &table->steps);
	table->seen++;
	if (++table->kept / 2 > boot->rows)
		table__cut(table, boot->rows);

	return 0;
}

static void add_held_probe(struct boot *boot, struct boot_task *task)
{
	if (task->probe)
		add_step(boot, &boot->probes, task->probe);

	task->probe = NULL;
}

/* Whose @line is. Returns NULL for want of memory. */
static struct boot_task *task_of(struct boot *boot, const struct graph_line *line)
{
	struct boot_task *task;

	if (!hashmap__find(&boot->pids, line->pid, &task)) {
		task = zalloc(sizeof(*task));
		if (!task || hashmap__add(&boot->pids, line->pid, task)) {
			free(task);
			return NULL;
		}

		INIT_LIST_HEAD(&task->unplaced);
		list_add_tail(&task->list, &boot->tasks);
	}

	/* The callers of its calls may have been lost, and the name of its probe. */
	if (task->gaps != boot->gaps) {
		task->gaps = boot->gaps;
		graph_forest__clear(&task->forest);
		add_held_probe(boot, task);
	}

	boot->begin = boot->begin ?: line->time;
	return task;
}

/* Less what the compiler adds, such as ".isra.0". */
static bool is_function(const char *name, const char *wanted)
{
	return strstarts(name, wanted) && strchr(".", name[strlen(wanted)]);
}

static int hold_probe(struct boot *boot, struct boot_task *task, const struct graph_line *line,
		      u64 time, const struct graph_tree *tree)
{
	char comm[17], who[64];

	add_held_probe(boot, task);
	task->probe = step__new("(a device that is not named)", line->time, time, tree);
	if (!task->probe)
		return -ENOMEM;

	if (task->initcall)
		return set_text(&task->probe->place, "in ", task->initcall);

	graph_text__copy(line->comm, comm, sizeof(comm));
	scnprintf(who, sizeof(who), "%s-%d", comm, line->pid);
	list_add_tail(&task->probe->unplaced, &task->unplaced);
	return set_text(&task->probe->place, "by ", who);
}

/* If the task's call that began at @start is a worker's, say so of the probes in it. */
static int place_probes(struct boot_task *task, const char *func, u64 start)
{
	const char *place;

	if (is_function(func, "deferred_probe_work_func"))
		place = "deferred";
	else if (is_function(func, "__driver_attach_async_helper") ||
		 is_function(func, "__device_attach_async_helper"))
		place = "asynchronous";
	else
		return 0;

	while (!list_empty(&task->unplaced)) {
		struct step *step = list_first_entry(&task->unplaced, struct step, unplaced);

		list_del_init(&step->unplaced);
		if (step->start + step->time >= start && set_text(&step->place, place, ""))
			return -ENOMEM;
	}

	return 0;
}

static const struct graph_tree *slowest_callee(const struct graph_tree *tree)
{
	const struct graph_tree *callee, *slowest = NULL;

	graph_tree__for_each_callee(tree, callee) {
		if (!slowest || callee->time > slowest->time)
			slowest = callee;
	}

	return slowest;
}

/* With no messages, an initcall is known only by its caller, which is @tree. */
static int add_silent_initcall(struct boot *boot, const struct graph_tree *tree, u64 start)
{
	const struct graph_tree *initcall = slowest_callee(tree);

	if (initcall && initcall->count == 1 && initcall->time >= tree->time - tree->time / 10)
		return add_step(boot, &boot->initcalls,
				step__new(initcall->func->name, start + initcall->time,
					  initcall->time, initcall));

	return add_step(boot, &boot->initcalls,
			step__new("(an initcall that is not named)", start + tree->time, tree->time,
				  tree));
}

/* @tree is of the call that @line returns from. */
static int take_call(struct boot *boot, struct boot_task *task, const struct graph_line *line,
		     const struct graph_tree *tree)
{
	/* A leaf has the time of its entry. */
	u64 end = line->time + (line->kind == GRAPH_LEAF ? tree->time : 0);
	u64 start = end - min(tree->time, end);
	const char *func = tree->func->name;

	if (is_function(func, "really_probe"))
		return hold_probe(boot, task, line, tree->time, tree);

	if (is_function(func, "do_one_initcall"))
		return boot->has_messages ? 0 : add_silent_initcall(boot, tree, start);

	/* Without the messages, there is no telling where the boot ends. */
	if (line->pid == INIT_PID && !line->depth && boot->has_messages && !boot->init_started &&
	    !task->initcall && task->initcall_start && start > task->initcall_start)
		return add_step(boot, &boot->others, step__new(func, end, tree->time, tree));

	return place_probes(task, func, start);
}

static bool is_of_use(const struct graph_line *line)
{
	return (line->columns & GRAPH_TASK) && (line->columns & GRAPH_TIME) && line->pid;
}

static int boot__leave(struct graph_view *view, struct graph_task *owner __maybe_unused,
		       struct graph_call *call, const struct graph_line *line)
{
	struct boot *boot = container_of(view, struct boot, view);
	struct boot_task *task;
	struct graph_tree *tree;
	int ret;

	boot->end = max(boot->end, line->time);
	if (!is_of_use(line))
		return 0;

	task = task_of(boot, line);
	tree = task ? graph_forest__gather(&task->forest, call->depth) : NULL;
	if (!tree)
		return -ENOMEM;

	tree->func = call->func;
	tree->count = 1;
	tree->time = call->duration;

	ret = take_call(boot, task, line, tree);
	if (!ret && (call->depth || task->initcall))
		return graph_forest__add(&task->forest, call->depth, tree);

	graph_tree__delete(tree);
	return ret;
}

/* Make "name [module]" of "name+0x0/0x24 [module]". */
static void cut_offset(char *symbol)
{
	char *offset = strstr(symbol, "+0x");

	if (offset) {
		const char *rest = strchrnul(offset, ' ');

		memmove(offset, rest, strlen(rest) + 1);
	}
}

/* Cut " returned N after N usecs" from the end of @text, if it is there. */
static bool cut_outcome(char *text, int *result, u64 *time)
{
	for (char *p = text; (p = strstr(p, " returned ")); p++) {
		long long usecs;
		int len = 0;

		if (sscanf(p, " returned %9d after %18lld usecs%n", result, &usecs, &len) == 2 &&
		    len && !p[len] && usecs >= 0 && usecs <= MAX_USECS) {
			*time = usecs * NSEC_PER_USEC;
			*p = '\0';
			return true;
		}
	}

	return false;
}

/* The end of the task's initcall, if it is in one, is not in the trace. */
static int cut_initcall(struct boot *boot, struct boot_task *task, u64 end)
{
	struct graph_tree *tree;
	struct step *step;

	if (!task->initcall)
		return 0;

	tree = graph_forest__gather(&task->forest, -1);
	if (!tree)
		return -ENOMEM;

	step = step__new(task->initcall, end, end - min(end, task->initcall_start), tree);
	graph_tree__delete(tree);
	zfree(&task->initcall);

	if (step && set_text(&step->place, "has no end in the trace", "")) {
		step__delete(step);
		return -ENOMEM;
	}

	return add_step(boot, &boot->initcalls, step);
}

static int start_initcall(struct boot *boot, struct boot_task *task, char *name, u64 now)
{
	char *pid = strstr(name, " @ ");

	if (!pid)
		return 0;

	*pid = '\0';
	cut_offset(name);
	if (cut_initcall(boot, task, now))
		return -ENOMEM;

	graph_forest__clear(&task->forest);
	boot->has_messages = true;
	task->initcall_start = now;
	return set_text(&task->initcall, name, "");
}

/* Which of the calls in @tree is the initcall @name, which is said to have taken @time? */
static const struct graph_tree *find_initcall(const struct graph_tree *tree, const char *name,
					      u64 time)
{
	const struct graph_tree *callee;
	size_t len = strcspn(name, " ");

	/* A trace.dat may not name the module. */
	graph_tree__for_each_callee(tree, callee) {
		if (!strncmp(callee->func->name, name, len) && strchr(" ", callee->func->name[len]))
			return callee;
	}

	/* A module's has been freed, and another module may have its address by now. */
	callee = name[len] ? slowest_callee(tree) : NULL;
	return callee && callee->count == 1 && callee->time >= time - time / 10 &&
	       callee->time <= time + time / 10 ? callee : NULL;
}

static int end_initcall(struct boot *boot, struct boot_task *task, char *name, u64 now)
{
	static const struct graph_tree no_calls;
	const struct graph_tree *initcall;
	struct graph_tree *tree;
	struct step *step;
	bool has_start;
	int result;
	u64 time;

	if (!cut_outcome(name, &result, &time))
		return 0;

	cut_offset(name);
	boot->has_messages = true;
	has_start = task->initcall && !strcmp(task->initcall, name);
	if (!has_start && cut_initcall(boot, task, now))
		return -ENOMEM;

	zfree(&task->initcall);
	if (!has_start)
		task->initcall_start = now - min(time, now);

	if (!strcmp(name, FIRST_INITCALL)) {
		boot->has_start = true;
		task->initcall_start = now;
		return 0;
	}

	tree = graph_forest__gather(&task->forest, -1);
	if (!tree)
		return -ENOMEM;

	/*
	 * It is not there if it was fast, or cannot be traced. Jiffies can be off either way.
	 * Any other time is better than the callees', which may have interrupted a message.
	 */
	initcall = find_initcall(tree, name, time);
	if (initcall)
		time = initcall->time;
	else if (!boot->has_clock && has_start && now >= task->initcall_start)
		time = min(max(time, graph_tree__callees_time(tree)), now - task->initcall_start);

	boot->has_clock |= !strcmp(name, CLOCK_INITCALL);
	if (!initcall && graph_tree__callees_time(tree) > time)
		initcall = &no_calls;

	step = step__new(name, now, time, initcall ?: tree);
	if (step)
		step->result = result;

	graph_tree__delete(tree);
	return add_step(boot, &boot->initcalls, step);
}

static int name_probe(struct boot *boot, struct boot_task *task, char *name,
		      const struct graph_line *line)
{
	int result, ret = 0;
	u64 time;

	if (!cut_outcome(name, &result, &time))
		return 0;

	boot->has_messages = true;
	if (!task->probe)
		ret = hold_probe(boot, task, line, time, &(struct graph_tree){});
	if (!ret)
		ret = set_text(&task->probe->name, name, "");
	if (ret)
		return ret;

	/* The driver's own error has its sign turned. */
	task->probe->result = -abs(result);
	add_held_probe(boot, task);
	return 0;
}

static char *after(char *text, const char *prefix)
{
	return strstarts(text, prefix) ? text + strlen(prefix) : NULL;
}

static int boot__event(struct graph_view *view, const struct graph_line *line)
{
	struct boot *boot = container_of(view, struct boot, view);
	char text[MAX_MESSAGE], *message, *rest;
	struct boot_task *task;

	boot->gaps += line->kind == GRAPH_LOST;
	boot->end = max(boot->end, line->time);
	if (line->kind != GRAPH_EVENT || !is_of_use(line))
		return 0;

	graph_text__copy(line->body, text, sizeof(text));
	message = after(text, "console:");
	if (!message)
		return 0;

	message = strim(message);
	task = task_of(boot, line);
	if (!task)
		return -ENOMEM;

	rest = after(message, "calling  ");
	if (rest)
		return start_initcall(boot, task, rest, line->time);
	rest = after(message, "initcall ");
	if (rest)
		return end_initcall(boot, task, rest, line->time);
	rest = after(message, "probe of ");
	if (rest)
		return name_probe(boot, task, rest, line);

	if (line->pid == INIT_PID && strstarts(message, "Run ") &&
	    strstr(message, " as init process"))
		boot->init_started = line->time;

	return 0;
}

static double seconds(u64 nsecs)
{
	return (double)nsecs / NSEC_PER_SEC;
}

static void print_step(const struct step *step)
{
	const char *error = step->result < 0 ? graph_errors__name(-step->result) : NULL;

	printf("%12.3f   %s, at %.3f s", (double)step->time / NSEC_PER_MSEC, step->name,
	       seconds(step->start));
	if (step->place)
		printf(", %s", step->place);
	if (error)
		printf(", returned -%s", error);
	else if (step->result)
		printf(", returned %d", step->result);
	printf("\n%s", step->calls);
}

static void print_table(struct table *table, u64 rows)
{
	struct step *step;

	if (!table->seen)
		return;

	table__cut(table, rows);
	printf("\n# %10s   %s", "Time (ms)", table->title);
	if (table->kept < table->seen)
		printf(" (the slowest %" PRIu64 " of %" PRIu64 ")", table->kept, table->seen);
	putchar('\n');

	list_for_each_entry(step, &table->steps, list)
		print_step(step);
}

/* Returns GRAPH_INCOMPLETE if part of the boot is known to be missing. */
static int print_notes(const struct boot *boot)
{
	if (!boot->has_messages) {
		pr_warning("Note: the trace has no messages from initcall_debug, so devices are not named, and only\n"
			   "slow initcalls are listed. 'perf ftrace boot --cmdline' prints what to boot with.\n");
		return 0;
	}

	if (!boot->has_start)
		pr_err("Warning: the start of the boot is not in the trace. It may have been overwritten.\n");
	if (!boot->init_started)
		pr_err("Warning: the trace ends before init was started. Raise trace_buf_size or tracing_thresh.\n");

	return boot->has_start && boot->init_started ? 0 : GRAPH_INCOMPLETE;
}

static int boot__finish(struct graph_view *view, const struct graph_stats *stats)
{
	struct boot *boot = container_of(view, struct boot, view);
	struct boot_task *task;

	if (!(stats->columns & GRAPH_TIME) || !(stats->columns & GRAPH_TASK)) {
		pr_err("The trace does not have the time and the task of each line. Turn on the options\n"
		       "funcgraph-abstime and funcgraph-proc, and save it again.\n");
		return -EINVAL;
	}

	list_for_each_entry(task, &boot->tasks, list) {
		add_held_probe(boot, task);
		if (cut_initcall(boot, task, boot->end))
			return -ENOMEM;
	}

	if (!boot->initcalls.seen && !boot->probes.seen) {
		pr_err("The trace has no initcall and no probe. 'perf ftrace boot --cmdline' prints what to boot with.\n");
		return -EINVAL;
	}

	printf("# The trace begins at %.3f s.", seconds(boot->begin));
	if (boot->init_started)
		printf(" The kernel started init at %.3f s.", seconds(boot->init_started));
	printf("\n# The times include the tracer's overhead.\n");
	if (!stats->entries)
		printf("# Calls that were faster than tracing_thresh are not shown or counted.\n");

	print_table(&boot->initcalls, boot->rows);
	print_table(&boot->probes, boot->rows);
	print_table(&boot->others, boot->rows);
	fflush(stdout);

	return print_notes(boot);
}

static void boot__delete(struct graph_view *view)
{
	struct boot *boot = container_of(view, struct boot, view);
	struct boot_task *task, *next;

	table__cut(&boot->initcalls, 0);
	table__cut(&boot->probes, 0);
	table__cut(&boot->others, 0);

	list_for_each_entry_safe(task, next, &boot->tasks, list) {
		graph_forest__clear(&task->forest);
		step__delete(task->probe);
		free(task->initcall);
		free(task);
	}

	hashmap__clear(&boot->pids);
	free(boot);
}

static void table__init(struct table *table, const char *title)
{
	table->title = title;
	INIT_LIST_HEAD(&table->steps);
}

/* Each table has at most @rows, or if that is zero, ten. */
struct graph_view *graph_boot__new(u64 rows)
{
	struct boot *boot = zalloc(sizeof(*boot));

	if (!boot)
		return NULL;

	boot->view = (struct graph_view){
		.needs_durations = true,
		.needs_body	 = true,
		.expects_returns = true,
		.prints_running	 = true,
		.leave		 = boot__leave,
		.event		 = boot__event,
		.finish		 = boot__finish,
		.delete		 = boot__delete,
	};
	boot->rows = rows ?: DEFAULT_ROWS;
	table__init(&boot->initcalls, "Initcall");
	table__init(&boot->probes, "Probe");
	table__init(&boot->others, "Call outside the initcalls, before init");
	INIT_LIST_HEAD(&boot->tasks);
	hashmap__init(&boot->pids, hash_pid, same_pid, NULL);

	return &boot->view;
}
