// SPDX-License-Identifier: GPL-2.0
/* What a program does can reach into the libraries that it calls. Look at those that will. */
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <linux/bits.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <perf/threadmap.h>

#include "ftrace/live/system.h"
#include "ftrace/user/find.h"
#include "ftrace/user/processes.h"

/* These can harm a call of a library's function only if that calls back into the program. */
#define IN_CALLBACKS	(BIT(USER_THROWS) | BIT(USER_UNWINDS) | BIT(USER_SWITCHES_STACKS))

/* @fd, which is closed, is skipped if it is the same file as @last. */
static unsigned int habits_of(int fd, const char *path, struct stat *last)
{
	struct user_elf elf = {};
	unsigned int habits = 0;
	struct stat file;

	if (fd < 0)
		return 0;

	if (!fstat(fd, &file) && !is_same_file(&file, last) && user_elf__is_native(fd) &&
	    !user_elf__read(&elf, fd, path)) {
		habits = elf.habits;
		*last = file;
	}

	user_elf__exit(&elf);
	close(fd);
	return habits;
}

static unsigned int habits_of_task(int pid, char *path, struct stat *last)
{
	char link[64];
	ssize_t len;

	scnprintf(link, sizeof(link), "/proc/%d/exe", pid);
	len = readlink(link, path, PATH_MAX - 1);
	if (len < 0)
		return 0;

	path[len] = '\0';
	return habits_of(open(link, O_RDONLY | O_CLOEXEC), path, last);
}

/* Files are judged together, as one may unwind the stack and another have to clean up then. */
void user_hazard__add(struct user_hazard *hazard, unsigned int habits, const char *path,
		      bool old_arm)
{
	if (hazard->why)
		return;

	if (user_habits__hazard(habits | BIT(USER_CLEANS_UP), old_arm))
		scnprintf(hazard->program, sizeof(hazard->program), "%s", path);

	hazard->habits |= habits;
	hazard->why = user_habits__hazard(hazard->habits, old_arm);
}

void user_hazard__of_traced(struct user_hazard *hazard, const struct ftrace_user *user,
			    bool old_arm)
{
	int nr = user->threads ? perf_thread_map__nr(user->threads) : 0;
	char path[PATH_MAX] = "";
	struct stat last = {};
	int fd = user->command ? user_find__program(user->command, path) : -1;

	user_hazard__add(hazard, habits_of(fd, path, &last), path, old_arm);

	for (int i = 0; !hazard->why && i < nr; i++) {
		int pid = perf_thread_map__pid(user->threads, i);

		user_hazard__add(hazard, habits_of_task(pid, path, &last), path, old_arm);
	}
}

/* Only by the inode's number, as some filesystems show another device there than to stat(). */
static bool has_mapped(int pid, const struct user_file *file)
{
	char *maps = ftrace_system__read(NULL, "/proc/%d/maps", pid);
	char inode[32];
	bool found;

	scnprintf(inode, sizeof(inode), " %llu ", (unsigned long long)file->stat.st_ino);
	found = maps && strstr(maps, inode);
	free(maps);
	return found;
}

/* perf and its janitor have every file mapped that is to be probed. */
static bool runs_perf(int pid)
{
	struct stat own, other;
	char link[64];

	scnprintf(link, sizeof(link), "/proc/%d/exe", pid);
	return !stat("/proc/self/exe", &own) && !stat(link, &other) && is_same_file(&own, &other);
}

static bool is_libc(const struct user_file *file)
{
	const char *name = strrchr(file->path, '/') + 1;

	return strstarts(name, "libc.so") || strstarts(name, "libc-2.") ||
	       strstarts(name, "ld-musl-") || strstarts(name, "libuClibc-");
}

/*
 * The kernel probes a file in every process, traced or not. Nearly all of them have the C
 * library, so its few functions that call back are known by name instead. A thread can still
 * be cancelled or get a signal in any of the rest.
 */
void user_hazard__of_others(struct user_hazard *hazard, const struct user_file *file,
			    bool old_arm)
{
	unsigned int harmless = is_libc(file) ? IN_CALLBACKS : 0;
	struct stat last = file->stat;
	DIR *tasks = opendir("/proc");
	struct dirent *entry;

	hazard->why = NULL;
	hazard->of_other = true;
	while (!hazard->why && tasks && (entry = readdir(tasks))) {
		int pid = atoi(entry->d_name);
		unsigned int habits;

		if (pid <= 0 || !has_mapped(pid, file) || runs_perf(pid))
			continue;

		habits = habits_of_task(pid, hazard->program, &last) & ~harmless;
		hazard->why = user_habits__hazard(habits | file->elf.habits, old_arm);
	}

	if (tasks)
		closedir(tasks);
}
