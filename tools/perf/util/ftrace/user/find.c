// SPDX-License-Identifier: GPL-2.0
/* Find the file that --user names. Each function returns it open, or a negative number. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <perf/threadmap.h>

#include "debug.h"
#include "ftrace/live/system.h"
#include "ftrace/user/elf.h"
#include "ftrace/user/find.h"

/* Where distributions keep their libraries. */
static const char * const library_dirs[] = {
	"/usr/local/lib", "/lib/*-linux-*", "/usr/lib/*-linux-*", "/lib64", "/usr/lib64", "/lib",
	"/usr/lib",
};

/* It may be a FIFO, which is not to be waited for. */
static int open_file(const char *path)
{
	return open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
}

static int open_native(const char *path)
{
	int fd = open_file(path);

	if (fd < 0 || user_elf__is_native(fd))
		return fd;

	close(fd);
	return -1;
}

/* "libc", "libc.so" and "libc.so.6" all name libc.so.6. */
static bool is_named(const char *path, const char *name)
{
	const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;

	if (!strstarts(file, name))
		return false;

	file += strlen(name);
	return !*file || strstarts(file, ".so") || (*file == '.' && strstr(name, ".so"));
}

/* By way of map_files, it may be in another mount namespace, or have been replaced since. */
static int find_mapped(int pid, const char *name, char *path)
{
	char *maps = ftrace_system__read(NULL, "/proc/%d/maps", pid);
	char *rest = maps, *line;
	int fd = -1;

	while (fd < 0 && (line = strsep(&rest, "\n"))) {
		char *file = strchr(line, '/'), *deleted, link[128];
		unsigned long start, end;

		if (!file || sscanf(line, "%lx-%lx", &start, &end) != 2)
			continue;

		deleted = strstr(file, " (deleted)");
		if (deleted)
			*deleted = '\0';
		if (!is_named(file, name))
			continue;

		scnprintf(link, sizeof(link), "/proc/%d/map_files/%lx-%lx", pid, start, end);
		scnprintf(path, PATH_MAX, "%s", file);
		fd = open_native(link);
	}

	free(maps);
	return fd;
}

static int find_in_dir(const char *dir, const char *name, char *path)
{
	struct dirent **entries;
	int nr = scandir(dir, &entries, NULL, versionsort);
	int fd = -1;

	/* The latest version first. */
	for (int i = nr - 1; i >= 0; i--) {
		if (fd < 0 && is_named(entries[i]->d_name, name)) {
			scnprintf(path, PATH_MAX, "%s/%s", dir, entries[i]->d_name);
			fd = open_native(path);
		}
		free(entries[i]);
	}

	if (nr >= 0)
		free(entries);

	return fd;
}

static int find_exactly(const char *dir, const char *name, char *path)
{
	scnprintf(path, PATH_MAX, "%s/%s", dir, name);
	return open_native(path);
}

static int find_in_list(const char *variable, const char *name, char *path,
			int (*find)(const char *dir, const char *name, char *path))
{
	char *list = getenv(variable) ? strdup(getenv(variable)) : NULL;
	char *rest = list, *dir;
	int fd = -1;

	while (fd < 0 && (dir = strsep(&rest, ":")))
		fd = find(*dir ? dir : ".", name, path);

	free(list);
	return fd;
}

static int find_in_run_path(const char *command, const char *name, char *path)
{
	int fd = user_find__program(command, path);
	char *list = fd < 0 ? NULL : user_elf__run_path(fd);
	char *origin = list ? realpath(path, NULL) : NULL;
	char *rest = list, *dir;

	if (fd >= 0)
		close(fd);
	if (origin)
		*strrchr(origin, '/') = '\0';

	for (fd = -1; fd < 0 && origin && (dir = strsep(&rest, ":")); ) {
		bool relative = strstarts(dir, "$ORIGIN") || strstarts(dir, "${ORIGIN}");
		char whole[PATH_MAX];

		scnprintf(whole, sizeof(whole), "%s%s", relative ? origin : "",
			  relative ? strchrnul(dir, '/') : dir);
		fd = find_in_dir(whole, name, path);
	}

	free(origin);
	free(list);
	return fd;
}

static int find_library(const char *command, const char *name, char *path)
{
	int fd = find_in_list("LD_LIBRARY_PATH", name, path, find_in_dir);

	if (fd < 0 && command)
		fd = find_in_run_path(command, name, path);

	for (size_t i = 0; fd < 0 && i < ARRAY_SIZE(library_dirs); i++) {
		glob_t dirs = {};

		glob(library_dirs[i], 0, NULL, &dirs);
		for (size_t j = 0; fd < 0 && j < dirs.gl_pathc; j++)
			fd = find_in_dir(dirs.gl_pathv[j], name, path);

		globfree(&dirs);
	}

	return fd;
}

/* As the shell would. */
int user_find__program(const char *name, char *path)
{
	if (!strchr(name, '/'))
		return find_in_list("PATH", name, path, find_exactly);

	scnprintf(path, PATH_MAX, "%s", name);
	return open_native(path);
}

static int open_path(const char *path)
{
	int fd = open_file(path);

	if (fd < 0) {
		pr_err("failed to open %s: %m\n", path);
	} else if (!user_elf__is_native(fd)) {
		pr_err("%s is not a program or a shared library for this machine.\n", path);
		close(fd);
		fd = -1;
	}

	return fd;
}

/* Fails with a message. */
int user_find__file(const struct ftrace_user *user, const char *name, char *path)
{
	int fd = -1;

	if (strchr(name, '/')) {
		scnprintf(path, PATH_MAX, "%s", name);
		return open_path(path);
	}

	for (int i = 0; fd < 0 && user->threads && i < perf_thread_map__nr(user->threads); i++)
		fd = find_mapped(perf_thread_map__pid(user->threads, i), name, path);

	if (fd < 0 && user->command && is_named(user->command, name))
		fd = user_find__program(user->command, path);
	if (fd < 0)
		fd = user_find__program(name, path);
	if (fd < 0)
		fd = find_library(user->command, name, path);
	if (fd < 0)
		fd = find_in_dir(".", name, path);
	if (fd < 0)
		pr_err("There is no program or shared library named '%s' in the usual places. Give its path.\n",
		       name);

	return fd;
}
