// SPDX-License-Identifier: GPL-2.0
/* What the running kernel has to say before its records can be understood. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/stat.h>
#include <api/fs/fs.h>
#include <api/fs/tracing_path.h>
#include <linux/kernel.h>

#include "ftrace/live/system.h"
#include "ftrace/read/symbols.h"
#include "hashmap.h"
#include "strbuf.h"

/* The inode of the first PID namespace, whose numbers tracefs uses. */
#define INIT_PID_NS_INO		0xEFFFFFFCU

/* The whole of a file, terminated and to be free()d, or NULL. @size may be NULL. */
char *ftrace_system__read(size_t *size, const char *fmt, ...)
{
	struct strbuf text = STRBUF_INIT;
	char path[PATH_MAX];
	va_list args;
	int fd;

	va_start(args, fmt);
	vscnprintf(path, sizeof(path), fmt, args);
	va_end(args);

	fd = open(path, O_RDONLY);
	if (fd >= 0 && strbuf_read(&text, fd, 0) < 0)
		strbuf_release(&text);
	if (fd >= 0)
		close(fd);

	return strbuf_detach(&text, size);
}

/* Make kallsyms' "address t name\t[module]" of the tracer's "address name [module]". */
static char *traceable_functions(size_t *size)
{
	char *list = ftrace_system__read(NULL, "%s/available_filter_functions_addrs",
					 tracing_path_mount());
	struct strbuf text = STRBUF_INIT;
	char *rest = list, *line;

	if (list && strbuf_addstr(&text, GRAPH_ONLY_TRACEABLE))
		rest = NULL;

	while ((line = strsep(&rest, "\n"))) {
		const char *address = strsep(&line, " ");
		const char *name = strsep(&line, " ");

		if (name && strbuf_addf(&text, "%s t %s%s%s\n", address, name, line ? "\t" : "",
					line ?: "")) {
			strbuf_release(&text);
			break;
		}
	}

	free(list);
	return strbuf_detach(&text, size);
}

/*
 * The text of kallsyms. A hardened kernel hides the addresses there even from root,
 * but the tracer still tells those of the functions that it can trace.
 */
char *ftrace_system__kallsyms(size_t *size)
{
	char *text = ftrace_system__read(size, "%s/kallsyms", procfs__mountpoint() ?: "/proc");

	for (char *line = text; line && *line; line = strchr(line, '\n')) {
		if (strtoull(line, &line, 16))
			return text;
		if (!strncmp(line, " T ", 3))
			break;
	}

	free(text);
	return traceable_functions(size);
}

/* A number that changes when a module comes, moves or goes. */
u64 ftrace_system__modules(void)
{
	char *text = ftrace_system__read(NULL, "%s/modules", procfs__mountpoint() ?: "/proc");
	char *rest = text, *line;
	u64 hash = 0;

	/* "name size users dependents state address" */
	while ((line = strsep(&rest, "\n"))) {
		for (int column = 0; line; column++) {
			const char *word = strsep(&line, " ");

			if (column == 0 || column == 5)
				hash = hash * 31 + str_hash(word);
		}
	}

	free(text);
	return hash;
}

/* Does a task have the same PID for perf as for the tracer? */
bool ftrace_system__shares_pids(void)
{
	struct stat ns;

	return stat("/proc/self/ns/pid", &ns) || ns.st_ino == INIT_PID_NS_INO;
}

/* Call @fn for each event that is enabled in @instance, until it returns other than zero. */
int ftrace_system__walk_events(const char *instance, ftrace_event_fn fn, void *arg)
{
	char *text = ftrace_system__read(NULL, "%s/set_event", instance);
	char *rest = text, *line;
	int ret = 0;

	while (!ret && (line = strsep(&rest, "\n"))) {
		const char *system = strsep(&line, ":");

		if (line)
			ret = fn(arg, system, line);
	}

	free(text);
	return ret;
}
