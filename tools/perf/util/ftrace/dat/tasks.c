// SPDX-License-Identifier: GPL-2.0
/*
 * The attachment "tasks", which has what the records do not say of them. A line of
 * a kind that is not one of these is skipped:
 *
 *   thread PID TGID	it belongs to that process; a task with no such line leads its own
 *   name PID NAME	for the leader of such a process, which may never have run
 *   traced PID		it was one of the tasks that the events were limited to
 */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <api/fs/fs.h>
#include <api/fs/tracing_path.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "ftrace/dat/tasks.h"
#include "ftrace/live/system.h"

/* Returns zero unless the whole of @word, which may be NULL, is a PID. */
static int parse_pid(const char *word)
{
	char *end;
	long pid = word ? strtol(word, &end, 10) : 0;

	return pid > 0 && pid < INT_MAX && !*end ? pid : 0;
}

/* With the option record-tgid, the kernel remembers even the threads that have exited. */
static void print_saved_threads(FILE *out)
{
	char *text = ftrace_system__read(NULL, "%s/saved_tgids", tracing_path_mount());
	char *rest = text, *line;

	while ((line = strsep(&rest, "\n"))) {
		int pid = parse_pid(strsep(&line, " "));
		int tgid = parse_pid(line);

		if (pid && tgid && pid != tgid)
			fprintf(out, "thread %d %d\n", pid, tgid);
	}

	free(text);
}

static void print_name(const char *proc, int pid, FILE *out)
{
	char *comm = ftrace_system__read(NULL, "%s/%d/comm", proc, pid);

	if (comm)
		fprintf(out, "name %d %.*s\n", pid, (int)strcspn(comm, "\n"), comm);

	free(comm);
}

/* The kernel has not noted a thread that has kept its CPU, or a leader that has only slept. */
static void print_living_threads(FILE *out)
{
	const char *proc = procfs__mountpoint() ?: "/proc";
	char path[PATH_MAX];
	glob_t dirs = {};
	int named = 0;

	scnprintf(path, sizeof(path), "%s/[0-9]*/task/[0-9]*", proc);
	glob(path, GLOB_NOSORT, NULL, &dirs);

	for (size_t i = 0; i < dirs.gl_pathc; i++) {
		int pid, tgid;

		if (sscanf(dirs.gl_pathv[i] + strlen(proc), "/%d/task/%d", &tgid, &pid) != 2 ||
		    pid == tgid)
			continue;

		fprintf(out, "thread %d %d\n", pid, tgid);
		if (tgid != named)
			print_name(proc, tgid, out);
		named = tgid;
	}

	globfree(&dirs);
}

static void print_traced(const char *instance, FILE *out)
{
	char *text = ftrace_system__read(NULL, "%s/set_event_pid", instance);
	char *rest = text, *line;

	while ((line = strsep(&rest, "\n"))) {
		if (parse_pid(line))
			fprintf(out, "traced %s\n", line);
	}

	free(text);
}

/* Whatever cannot be found out is left out. */
void dat_tasks__print(const char *instance, FILE *out)
{
	print_saved_threads(out);
	if (ftrace_system__shares_pids())
		print_living_threads(out);
	print_traced(instance, out);
}

/* Returns zero, -ENOMEM, or -EBADMSG if @text is damaged. */
int dat_tasks__parse(struct dat_tasks *tasks, char *text)
{
	size_t lines = 1;
	char *line;

	for (const char *p = text; *p; p++)
		lines += *p == '\n';

	dat_tasks__exit(tasks);
	tasks->list = calloc(lines, sizeof(*tasks->list));
	if (!tasks->list)
		return -ENOMEM;

	while ((line = strsep(&text, "\n"))) {
		const char *kind = strsep(&line, " ");
		struct dat_task task = { .pid = parse_pid(strsep(&line, " ")) };

		if (!strcmp(kind, "thread"))
			task.tgid = parse_pid(line) ?: -1;
		else if (!strcmp(kind, "name"))
			strlcpy(task.comm, line ?: "", sizeof(task.comm));
		else if (!strcmp(kind, "traced"))
			task.traced = true;
		else
			continue;

		if (!task.pid || task.tgid < 0)
			return -EBADMSG;

		tasks->list[tasks->nr++] = task;
	}

	return 0;
}

void dat_tasks__exit(struct dat_tasks *tasks)
{
	zfree(&tasks->list);
	tasks->nr = 0;
}
