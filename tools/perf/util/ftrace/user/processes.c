// SPDX-License-Identifier: GPL-2.0
/* What a program does can reach into the libraries that it calls. Look at those that will. */
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <linux/bits.h>
#include <linux/kernel.h>
#include <perf/threadmap.h>

#include "ftrace/live/system.h"
#include "ftrace/user/find.h"
#include "ftrace/user/processes.h"

#define CANCELS	"is running too and may cancel a thread, which a return probe breaks"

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

void user_hazard__of_traced(struct user_hazard *hazard, const struct ftrace_user *user,
			    bool old_arm)
{
	int nr = user->threads ? perf_thread_map__nr(user->threads) : 0;
	char *path = hazard->program;
	struct stat last = {};
	int fd = user->command ? user_find__program(user->command, path) : -1;

	hazard->why = user_habits__hazard(habits_of(fd, path, &last), old_arm);

	for (int i = 0; !hazard->why && i < nr; i++) {
		int pid = perf_thread_map__pid(user->threads, i);

		hazard->why = user_habits__hazard(habits_of_task(pid, path, &last), old_arm);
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

/*
 * The kernel probes a file in every process, traced or not. The rest of what another may do
 * needs the file to call back into it, but a thread is cancelled wherever it happens to wait.
 */
void user_hazard__of_others(struct user_hazard *hazard, const struct user_file *file)
{
	struct stat last = file->stat;
	DIR *tasks = opendir("/proc");
	struct dirent *entry;

	hazard->why = NULL;
	while (!hazard->why && tasks && (entry = readdir(tasks))) {
		int pid = atoi(entry->d_name);

		if (pid > 0 && has_mapped(pid, file) &&
		    (habits_of_task(pid, hazard->program, &last) & BIT(USER_CANCELS)))
			hazard->why = CANCELS;
	}

	if (tasks)
		closedir(tasks);
}
