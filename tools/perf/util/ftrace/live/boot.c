// SPDX-License-Identifier: GPL-2.0
/* The trace that the kernel makes of its own boot, in the top-level buffer. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <api/fs/fs.h>
#include <api/fs/tracing_path.h>
#include <linux/kernel.h>

#include "debug.h"
#include "ftrace/live/boot.h"
#include "ftrace/live/system.h"

#define TRACER		"function_graph"

void ftrace_boot__print_cmdline(void)
{
	static const char * const parameters[] = {
		"tracing_thresh=200",
		"trace_buf_size=8M",
		/* Or a kernel with an unstable clock changes it, which empties the buffer. */
		"trace_clock=local",
		"trace_options=nooverwrite,funcgraph-proc,funcgraph-abstime",
		"trace_event=printk:console",
		"initcall_debug",
	};

	fputs("ftrace=" TRACER, stdout);
	for (size_t i = 0; i < ARRAY_SIZE(parameters); i++)
		printf(" %s", parameters[i]);
	putchar('\n');
}

/* Returns whether the file has @word between blanks, or -1 after a message. */
static int has_word(const char *dir, const char *file, const char *word)
{
	char *text = ftrace_system__read(NULL, "%s/%s", dir, file);
	char *rest = text, *next;

	if (!text) {
		pr_err("failed to read %s/%s: %m\n", dir, file);
		return -1;
	}

	do {
		next = strsep(&rest, " \t\n");
	} while (next && strcmp(next, word));

	free(text);
	return !!next;
}

/* Or else the reading is traced too, and may never catch up with itself. */
static int stop_tracing(const char *dir)
{
	int on = has_word(dir, "tracing_on", "1");
	char path[PATH_MAX];
	int fd;

	if (on <= 0)
		return on;

	scnprintf(path, sizeof(path), "%s/tracing_on", dir);
	fd = open(path, O_WRONLY);
	if (fd < 0 || write(fd, "0", 1) != 1)
		pr_err("failed to write to %s: %m\n", path);
	else
		on = 0;

	if (fd >= 0)
		close(fd);
	if (on)
		return -1;

	pr_warning("Note: tracing is now off. The tracer slows the kernel until you write 'nop' to\n"
		   "tracefs's current_tracer, which discards the trace.\n");
	return 0;
}

/*
 * Stop the boot's trace and set @path to its text, which reading does not use up.
 * If there is none, leave @path and say how to get one. Returns -1 after a message.
 */
int ftrace_boot__find_trace(const char **path)
{
	const char *dir = tracing_path_mount();
	static char trace[PATH_MAX];
	int ret;

	ret = has_word(dir, "available_tracers", TRACER);
	if (!ret)
		pr_err("This kernel cannot trace its boot: it needs CONFIG_FUNCTION_GRAPH_TRACER.\n");
	if (ret <= 0)
		return -1;

	ret = has_word(procfs__mountpoint() ?: "/proc", "cmdline", "ftrace=" TRACER);
	if (!ret) {
		pr_warning("This boot was not traced. Add this to the kernel's command line, boot again,\n"
			   "and then run 'perf ftrace boot':\n");
		ftrace_boot__print_cmdline();
	}
	if (ret <= 0)
		return ret;

	ret = has_word(dir, "current_tracer", TRACER);
	if (!ret)
		pr_err("The trace of this boot is gone, as the tracer has been changed. Boot again.\n");
	if (ret <= 0 || stop_tracing(dir))
		return -1;

	scnprintf(trace, sizeof(trace), "%s%strace", dir, dir[strlen(dir) - 1] == '/' ? "" : "/");
	*path = trace;
	return 0;
}
