// SPDX-License-Identifier: GPL-2.0
/* The start of a trace.dat: all that a reader on another machine needs to know of this one. */
#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <api/fs/tracing_path.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/dat/header.h"
#include "ftrace/dat/tasks.h"
#include "ftrace/live/system.h"
#include "ftrace/read/btf.h"
#include "ftrace/read/symbols.h"
#include "util.h"

/* Numbers are in this machine's byte order. */
static void put_number(FILE *out, u64 number, size_t size)
{
	fwrite((char *)&number + (host_is_bigendian() ? sizeof(number) - size : 0), size, 1, out);
}

static void put_string(FILE *out, const char *str)
{
	fwrite(str, strlen(str) + 1, 1, out);
}

/* @data, which may be NULL and is freed, after its size in @width bytes. Was there any? */
static bool put_block(FILE *out, size_t width, char *data, size_t size)
{
	put_number(out, data ? size : 0, width);
	if (!data)
		return false;

	fwrite(data, size, 1, out);
	free(data);
	return true;
}

static bool put_file(FILE *out, size_t width, const char *dir, const char *name)
{
	size_t size;
	char *data = ftrace_system__read(&size, "%s/%s", dir, name);

	return put_block(out, width, data, size);
}

/* The formats in the system's events that match @pattern, after their number. */
static void put_formats(FILE *out, const char *system, const char *pattern)
{
	char path[PATH_MAX];
	glob_t files = {};

	scnprintf(path, sizeof(path), "%s/events/%s/%s/format", tracing_path_mount(), system,
		  pattern);
	glob(path, GLOB_NOSORT, NULL, &files);

	put_number(out, files.gl_pathc, 4);
	for (size_t i = 0; i < files.gl_pathc; i++)
		put_file(out, 8, "", files.gl_pathv[i]);

	globfree(&files);
}

struct systems {
	FILE	*out;
	u32	count;
	bool	has_syscalls;
};

/* A system can be listed any number of times. */
static int put_event(void *arg, const char *system, const char *name)
{
	struct systems *systems = arg;

	if (systems->has_syscalls && !strcmp(system, "syscalls") && strstarts(name, "sys_enter_"))
		return 0;

	systems->count++;
	put_string(systems->out, system);
	put_formats(systems->out, system, name);
	return 0;
}

static bool put_events(FILE *out, const struct dat_header *header)
{
	struct systems systems = {};
	size_t size;
	char *data;

	systems.out = open_memstream(&data, &size);
	if (!systems.out)
		return false;

	/* These have the types that a system call's arguments are declared with. */
	if (header->args)
		put_event(&systems, "syscalls", "sys_enter_*");

	systems.has_syscalls = header->args;
	ftrace_system__walk_events(header->instance, put_event, &systems);
	if (fclose(systems.out))
		return false;

	put_number(out, systems.count, 4);
	fwrite(data, size, 1, out);
	free(data);
	return true;
}

/* @data may be NULL, and is freed. */
static void attach(FILE *out, const char *prefix, const char *name, char *data, size_t size)
{
	if (!data)
		return;

	put_number(out, DAT_ATTACHMENT, 2);
	put_number(out, strlen(prefix) + strlen(name) + 1 + size, 4);
	fputs(prefix, out);
	put_string(out, name);
	fwrite(data, size, 1, out);
	free(data);
}

static bool attach_run(FILE *out, const struct graph_run *run)
{
	size_t size;
	char *data;
	FILE *text = open_memstream(&data, &size);

	if (!text)
		return false;

	graph_run__print(run, text);
	if (fclose(text))
		return false;

	attach(out, "", DAT_RUN, data, size);
	return true;
}

static bool attach_tasks(FILE *out, const char *instance)
{
	size_t size;
	char *data;
	FILE *text = open_memstream(&data, &size);

	if (!text)
		return false;

	dat_tasks__print(instance, text);
	if (fclose(text))
		return false;

	attach(out, "", DAT_TASKS, data, size);
	return true;
}

static void attach_btf_file(FILE *out, const char *path)
{
	size_t size;
	char *data = ftrace_system__read(&size, "%s", path);

	attach(out, DAT_BTF, strrchr(path, '/') + 1, data, size);
}

static void attach_btf(FILE *out)
{
	glob_t files = {};

	attach_btf_file(out, GRAPH_KERNEL_BTF);
	glob(GRAPH_BTF_DIR "/*", GLOB_NOSORT, NULL, &files);

	for (size_t i = 0; i < files.gl_pathc; i++) {
		if (strcmp(files.gl_pathv[i], GRAPH_KERNEL_BTF))
			attach_btf_file(out, files.gl_pathv[i]);
	}

	globfree(&files);
}

/* Prototypes are of use only with arguments or results. */
static bool needs_btf(const struct dat_header *header)
{
	char *format = ftrace_system__read(NULL, "%s/events/ftrace/funcgraph_exit/format",
					   tracing_path_mount());
	bool needs = header->args || (format && strstr(format, " retval;"));

	free(format);
	return needs;
}

static bool put_header(FILE *out, const struct dat_header *header, const struct graph_run *run)
{
	const char *tracefs = tracing_path_mount();
	const char *kallsyms = header->kallsyms ?: "";
	bool ok;

	put_string(out, DAT_MAGIC "6");
	put_number(out, host_is_bigendian(), 1);
	put_number(out, sizeof(long), 1);
	put_number(out, page_size, 4);

	put_string(out, "header_page");
	ok = put_file(out, 8, header->instance, "events/header_page");
	put_string(out, "header_event");
	ok &= put_file(out, 8, header->instance, "events/header_event");

	put_formats(out, "ftrace", "*");
	fwrite(header->events, header->events_size, 1, out);

	put_number(out, strlen(kallsyms), 4);
	fputs(kallsyms, out);

	put_file(out, 4, tracefs, "printk_formats");
	put_file(out, 8, tracefs, "saved_cmdlines");
	put_number(out, header->nr_cpus, 4);

	put_string(out, DAT_OPTIONS);
	ok &= attach_run(out, run);
	ok &= attach_tasks(out, header->instance);
	if (needs_btf(header))
		attach_btf(out);
	put_number(out, 0, 2);

	put_string(out, DAT_FLYRECORD);
	return ok;
}

/* Before tracing starts, and once the events are enabled. Returns zero or -ENOMEM. */
int dat_header__start(struct dat_header *header)
{
	FILE *out = open_memstream(&header->events, &header->events_size);
	bool ok = out && put_events(out, header) && !ferror(out);

	if (!out || fclose(out) || !ok)
		return -ENOMEM;

	header->modules = ftrace_system__modules();
	header->kallsyms = ftrace_system__kallsyms(NULL);
	if (!header->kallsyms)
		pr_warning("Warning: the kernel's symbols cannot be read, so its functions will have no names.\n");

	return 0;
}

/* Add the symbols of the modules that have come. Those that have gone keep theirs. */
void dat_header__follow_modules(struct dat_header *header)
{
	u64 modules = ftrace_system__modules();
	struct graph_symbols earlier = {};
	char *kallsyms;

	if (modules == header->modules || !header->kallsyms)
		return;

	header->modules = modules;
	kallsyms = graph_symbols__parse(&earlier, header->kallsyms) ? NULL :
								      ftrace_system__kallsyms(NULL);
	header->kallsyms = kallsyms ? graph_symbols__merge(&earlier, kallsyms) : NULL;
	graph_symbols__exit(&earlier);

	if (!header->kallsyms)
		pr_warning("Warning: the kernel's symbols cannot be read again, so its functions will have no names.\n");
}

void dat_header__exit(struct dat_header *header)
{
	zfree(&header->events);
	zfree(&header->kallsyms);
}

/* All that comes before the table of where each CPU's pages are. Returns NULL on failure. */
char *dat_header__make(const struct dat_header *header, const struct graph_run *run, size_t *size)
{
	char *data = NULL;
	FILE *out = open_memstream(&data, size);
	bool ok = out && put_header(out, header, run) && !ferror(out);

	if (out && !fclose(out) && ok)
		return data;

	free(data);
	return NULL;
}
