// SPDX-License-Identifier: GPL-2.0
/*
 * The tracefs instance of one run of perf ftrace, which is to leave nothing
 * behind. A run holds a lock on its directory, so one that can be locked
 * belongs to a run that was killed.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/file.h>
#include <api/fs/fs.h>
#include <api/fs/tracing_path.h>
#include <linux/kernel.h>
#include <linux/list.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/live/instance.h"
#include "ftrace/user/janitor.h"
#include "ftrace/user/probes.h"

#define PREFIX	"perf-ftrace-"

static int instance_fd = -1;

/* A control that the kernel has only at the top level, and what was in it. */
struct borrowed {
	struct list_head	list;
	char			*value;
	char			file[];
};

static LIST_HEAD(borrowed_files);
/* Locked while anything is borrowed. */
static int borrow_fd = -1;

/* Two runs that overlap would each put back what the other had set. */
static int lock_shared_controls(void)
{
	char *file;

	if (borrow_fd >= 0)
		return 0;

	file = get_tracing_file("tracing_thresh");
	borrow_fd = file ? open(file, O_RDONLY | O_CLOEXEC) : -1;
	put_tracing_file(file);
	if (borrow_fd < 0 || !flock(borrow_fd, LOCK_EX | LOCK_NB))
		return 0;

	pr_err("Another perf ftrace is using the graph tracer's controls, and this kernel has only one set.\n");
	close(borrow_fd);
	borrow_fd = -1;
	return -EBUSY;
}

/* An empty list reads as a comment, and is written as a space. */
static bool holds(const char *contents, const char *value)
{
	if (*contents == '#')
		return !strcmp(value, " ");

	return strstarts(contents, value) && !strcmp(contents + strlen(value), "\n");
}

/*
 * @value is about to be written to @file, which is put back when the instance is
 * removed. Returns 1 if the file has that value, and need not be written.
 */
int ftrace_instance__borrow(const char *file, const char *value)
{
	struct borrowed *borrowed;
	size_t len;
	int ret;

	list_for_each_entry(borrowed, &borrowed_files, list) {
		if (!strcmp(borrowed->file, file))
			return 0;
	}

	borrowed = zalloc(sizeof(*borrowed) + strlen(file) + 1);
	if (!borrowed)
		return -ENOMEM;

	ret = filename__read_str(file, &borrowed->value, &len);
	if (!ret)
		ret = holds(borrowed->value, value) ? 1 : lock_shared_controls();
	if (ret) {
		free(borrowed->value);
		free(borrowed);
		return ret;
	}

	if (!strstr(file, "/options/") && *borrowed->value != '#' && strcmp(borrowed->value, "0\n"))
		pr_warning("Warning: this kernel has one %s for all instances. It is changed until perf exits.\n",
			   strrchr(file, '/') + 1);

	memcpy(borrowed->file, file, strlen(file));
	list_add(&borrowed->list, &borrowed_files);
	return 0;
}

/* A value is a number, or a comment for an empty list, or lines of "function [module]". */
static bool give_back(struct borrowed *borrowed)
{
	int fd = open(borrowed->file, O_WRONLY | O_TRUNC);
	char *rest = borrowed->value, *line;
	bool ok = fd >= 0;

	while (fd >= 0 && (line = strsep(&rest, "\n"))) {
		line[strcspn(line, " ")] = '\0';
		if (*line && *line != '#' && dprintf(fd, "%s\n", line) < 0)
			ok = false;
	}

	return fd >= 0 && !close(fd) && ok;
}

static void give_all_back(void)
{
	struct borrowed *borrowed, *next;

	list_for_each_entry_safe(borrowed, next, &borrowed_files, list) {
		if (!give_back(borrowed))
			pr_err("failed to restore %s: %m\n", borrowed->file);

		list_del(&borrowed->list);
		free(borrowed->value);
		free(borrowed);
	}

	if (borrow_fd >= 0)
		close(borrow_fd);
	borrow_fd = -1;
}

static void remove_if_stale(const char *parent, const char *name)
{
	char path[PATH_MAX];
	int fd;

	scnprintf(path, sizeof(path), "%s/%s", parent, name);
	fd = open(path, O_RDONLY | O_DIRECTORY);
	if (fd < 0)
		return;

	if (flock(fd, LOCK_EX | LOCK_NB)) {
		close(fd);
		return;
	}

	/* These go first, as only the instance would lead another run to them. */
	user_probes__remove(path);

	/* An older perf takes no lock, but the kernel refuses while that reads the trace. */
	if (!rmdir(path))
		pr_warning("Removed the instance %s, which a perf that was killed left behind.\n",
			   name);

	close(fd);
}

/* Make an instance, and put its directory in @path. */
int ftrace_instance__create(char *path, size_t size)
{
	char *parent = get_tracing_file("instances");
	DIR *instances = parent ? opendir(parent) : NULL;
	struct dirent *entry;

	if (instances) {
		/* So that no other run sees the new one before it is locked. */
		flock(dirfd(instances), LOCK_EX);

		while ((entry = readdir(instances))) {
			if (strstarts(entry->d_name, PREFIX) &&
			    strlen(entry->d_name) == strlen(PREFIX "XXXXXX"))
				remove_if_stale(parent, entry->d_name);
		}

		scnprintf(path, size, "%s/" PREFIX "XXXXXX", parent);
		if (mkdtemp(path))
			instance_fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	}

	if (instance_fd < 0)
		pr_err("failed to create a directory in %s: %m\n", parent ?: "tracing/instances");
	else
		flock(instance_fd, LOCK_EX);

	if (instances)
		closedir(instances);
	put_tracing_file(parent);

	return instance_fd < 0 ? -1 : 0;
}

/* This does nothing if there is no instance. */
void ftrace_instance__remove(const char *path)
{
	if (instance_fd < 0)
		return;

	if (rmdir(path))
		pr_err("failed to delete %s: %m\n", path);

	user_janitor__finish();
	close(instance_fd);
	instance_fd = -1;
	give_all_back();
}

static void find_events(const char *path, const char *system, const char *name, glob_t *files)
{
	char pattern[PATH_MAX];

	scnprintf(pattern, sizeof(pattern), "%s/events/%.*s/%s/enable", path,
		  (int)strcspn(system, ":"), system, name);
	glob(pattern, 0, NULL, files);
}

/* @pattern is "system:event", an event or a system, with wildcards. Returns -1 after a message. */
int ftrace_instance__enable_events(const char *path, const char *pattern)
{
	const char *colon = strchr(pattern, ':');
	glob_t files = {};
	int ret = 0;

	if (*pattern && !strpbrk(pattern, "/.")) {
		find_events(path, colon ? pattern : "*", colon ? colon + 1 : pattern, &files);
		if (!files.gl_pathc && !colon)
			find_events(path, pattern, "*", &files);
	}

	if (!files.gl_pathc) {
		pr_err("No tracepoint or probe matches '%s'. 'perf list tracepoint' lists them.\n",
		       pattern);
		ret = -1;
	}

	for (size_t i = 0; !ret && i < files.gl_pathc; i++) {
		ret = filename__write_int(files.gl_pathv[i], 1) ? -1 : 0;
		if (ret)
			pr_err("failed to write to %s: %m\n", files.gl_pathv[i]);
	}

	globfree(&files);
	return ret;
}

static u64 lost_on_cpu(const char *path, const char *cpu)
{
	static const char * const counters[] = {
		"overrun: ", "commit overrun: ", "dropped events: ",
	};
	char file[PATH_MAX], line[128];
	u64 lost = 0;
	FILE *stats;

	scnprintf(file, sizeof(file), "%s/per_cpu/%s/stats", path, cpu);
	stats = fopen(file, "r");
	if (!stats)
		return 0;

	while (fgets(line, sizeof(line), stats)) {
		for (size_t i = 0; i < ARRAY_SIZE(counters); i++) {
			if (strstarts(line, counters[i]))
				lost += strtoul(line + strlen(counters[i]), NULL, 10);
		}
	}

	fclose(stats);
	return lost;
}

/* How many events the buffers have had no room for. Not all leave a mark in the text. */
u64 ftrace_instance__lost_events(const char *path)
{
	char per_cpu[PATH_MAX];
	struct dirent *entry;
	u64 lost = 0;
	DIR *cpus;

	scnprintf(per_cpu, sizeof(per_cpu), "%s/per_cpu", path);
	cpus = opendir(per_cpu);
	if (!cpus)
		return 0;

	while ((entry = readdir(cpus))) {
		if (strstarts(entry->d_name, "cpu"))
			lost += lost_on_cpu(path, entry->d_name);
	}

	closedir(cpus);
	return lost;
}

/* The time by the instance's clock, in nanoseconds, or zero if it cannot be told. */
u64 ftrace_instance__now(const char *path)
{
	char file[PATH_MAX], line[128];
	u64 secs, usecs, now = 0;
	FILE *stats;

	scnprintf(file, sizeof(file), "%s/per_cpu/cpu0/stats", path);
	stats = fopen(file, "r");
	if (!stats)
		return 0;

	while (fgets(line, sizeof(line), stats)) {
		if (sscanf(line, "now ts: %" SCNu64 ".%" SCNu64, &secs, &usecs) == 2)
			now = secs * NSEC_PER_SEC + usecs * NSEC_PER_USEC;
	}

	fclose(stats);
	return now;
}
