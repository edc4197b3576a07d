// SPDX-License-Identifier: GPL-2.0
/*
 * Read the records of a trace that is running. That is done in rounds, each of which
 * takes what had been written when it began. A task's records are then in order,
 * though it may move to a CPU whose buffer has just been found empty.
 */
#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <event-parse.h>
#include <kbuffer.h>
#include <api/fs/tracing_path.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/live/instance.h"
#include "ftrace/live/reader.h"
#include "ftrace/live/system.h"
#include "ftrace/read/records.h"
#include "util.h"

#define BATCH_SIZE	64

/* There are two of each, as a batch has to outlast the fetching of the next. */
struct cpu_reader {
	struct kbuffer		*events;
	void			*pages[2];
	struct tep_record	batches[2][BATCH_SIZE];
	bool			page;
	bool			batch;
};

struct graph_reader {
	struct graph_source	source;
	struct ftrace_buffers	*buffers;
	struct graph_kernel	kernel;
	struct graph_records	*records;
	bool			has_names;
	u64			modules;
	struct cpu_reader	cpus[];
};

/* Move on to a page that has an event. Returns as ftrace_buffers__read() does. */
static int next_page(struct graph_reader *reader, int nr, long long *missed)
{
	struct cpu_reader *cpu = &reader->cpus[nr];
	void **page = &cpu->pages[!cpu->page];
	int ret;

	if (!*page)
		*page = malloc(page_size);
	if (!*page)
		return -ENOMEM;

	while ((ret = ftrace_buffers__read(reader->buffers, nr, *page)) > 0) {
		kbuffer_load_subbuffer(cpu->events, *page);
		*missed = kbuffer_missed_events(cpu->events);
		if (kbuffer_read_event(cpu->events, NULL)) {
			cpu->page = !cpu->page;
			break;
		}
	}

	return ret;
}

/* A batch is all from one page. */
static int next_batch(struct graph_source *source, int nr, struct tep_record **result)
{
	struct graph_reader *reader = container_of(source, struct graph_reader, source);
	struct cpu_reader *cpu = &reader->cpus[nr];
	struct tep_record *batch = cpu->batches[!cpu->batch], *record = batch;
	struct kbuffer *events = cpu->events;

	/* Only the first of a batch can have these. */
	batch->missed_events = 0;
	batch->data = kbuffer_next_event(events, &batch->ts);

	if (!batch->data) {
		int ret = next_page(reader, nr, &batch->missed_events);

		if (ret <= 0)
			return ret;

		batch->data = kbuffer_read_event(events, &batch->ts);
	}

	do {
		record->size = kbuffer_event_size(events);
		record->cpu = nr;
		if (++record == batch + BATCH_SIZE)
			break;

		record->data = kbuffer_next_event(events, &record->ts);
	} while (record->data);

	cpu->batch = !cpu->batch;
	*result = batch;
	return record - batch;
}

static int read_symbols(struct graph_reader *reader)
{
	char *kallsyms;

	reader->modules = ftrace_system__modules();
	reader->kernel.generation++;

	kallsyms = ftrace_system__kallsyms(NULL);
	if (!kallsyms) {
		pr_err("The addresses of the kernel's functions cannot be read. Mount /proc, and see the sysctl kernel.kptr_restrict.\n");
		return -EINVAL;
	}

	kallsyms = graph_symbols__merge(&reader->kernel.symbols, kallsyms);
	return kallsyms ? graph_symbols__parse(&reader->kernel.symbols, kallsyms) : -ENOMEM;
}

static int read_names(struct graph_reader *reader)
{
	char *cmdlines = ftrace_system__read(NULL, "%s/saved_cmdlines", tracing_path_mount());
	int ret = cmdlines ? graph_records__name_tasks(reader->records, cmdlines) : 0;

	free(cmdlines);
	if (!ret && reader->modules != ftrace_system__modules())
		ret = read_symbols(reader);

	return ret;
}

/* Do a round. @all says that no more is being written. Returns as graph_calls__take() does. */
int graph_reader__read(struct graph_reader *reader, bool all)
{
	u64 now = all ? 0 : ftrace_instance__now(reader->buffers->instance);
	int ret = reader->has_names ? read_names(reader) : 0;

	if (!ret)
		ret = graph_records__read(reader->records, now ?: UINT64_MAX);
	if (ret == -EBADMSG)
		pr_err("The kernel's trace has a record that does not fit its format.\n");

	return ret;
}

/* Has the last round left records to the next, which poll() no longer knows of? */
bool graph_reader__is_behind(const struct graph_reader *reader)
{
	return graph_records__are_held(reader->records);
}

static int read_event_format(void *kernel, const char *system, const char *name)
{
	graph_kernel__event(kernel, system, name);
	return 0;
}

static struct tep_handle *read_page_format(const char *instance)
{
	enum tep_endian endian = host_is_bigendian() ? TEP_BIG_ENDIAN : TEP_LITTLE_ENDIAN;
	size_t size;
	char *format = ftrace_system__read(&size, "%s/events/header_page", instance);
	struct tep_handle *tep = format ? tep_alloc() : NULL;

	if (tep) {
		tep_set_local_bigendian(tep, endian);
		tep_set_file_bigendian(tep, endian);
		tep_parse_header_page(tep, format, size, sizeof(long));
		/* The kernel's may be longer than perf's. */
		tep_set_long_size(tep, tep_get_header_page_size(tep));
	}

	free(format);
	return tep;
}

static struct kbuffer *new_kbuffer(struct tep_handle *tep)
{
	return kbuffer_alloc(tep_get_long_size(tep) == 8 ? KBUFFER_LSIZE_8 : KBUFFER_LSIZE_4,
			     host_is_bigendian() ? KBUFFER_ENDIAN_BIG : KBUFFER_ENDIAN_LITTLE);
}

static struct graph_reader *new_reader(struct ftrace_buffers *buffers, struct graph_calls *calls,
				       const struct graph_style *style, struct graph_btf *btf)
{
	struct graph_reader *reader = zalloc(sizeof(*reader) +
					     buffers->nr_cpus * sizeof(reader->cpus[0]));
	struct tep_handle *tep = reader ? read_page_format(buffers->instance) : NULL;

	if (!tep) {
		pr_err("failed to read the format of the trace's pages: %m\n");
		free(reader);
		return NULL;
	}

	reader->source = (struct graph_source){ buffers->nr_cpus, next_batch };
	reader->buffers = buffers;
	reader->kernel = (struct graph_kernel){ .tep = tep, .btf = btf, .running = true };

	for (int cpu = 0; cpu < buffers->nr_cpus; cpu++) {
		reader->cpus[cpu].events = new_kbuffer(tep);
		if (!reader->cpus[cpu].events) {
			pr_err("Not enough memory\n");
			goto fail;
		}
	}

	reader->records = graph_records__new(&reader->source, &reader->kernel, style, calls);
	if (reader->records)
		return reader;
fail:
	graph_reader__delete(reader);
	return NULL;
}

/* For a view that looks at nothing but times. Returns NULL after a message. */
struct graph_reader *graph_reader__new_nameless(struct ftrace_buffers *buffers,
						struct graph_calls *calls)
{
	return new_reader(buffers, calls, &(struct graph_style){}, NULL);
}

/* The events have to be enabled by now. @btf may be NULL. Returns NULL after a message. */
struct graph_reader *graph_reader__new(struct ftrace_buffers *buffers, struct graph_calls *calls,
				       const struct graph_style *style, struct graph_btf *btf)
{
	struct graph_reader *reader = new_reader(buffers, calls, style, btf);
	char *strings;

	if (!reader)
		return NULL;

	reader->has_names = true;
	if (read_symbols(reader) || graph_kernel__share_symbols(&reader->kernel)) {
		graph_reader__delete(reader);
		return NULL;
	}

	graph_kernel__event(&reader->kernel, "ftrace", "print");
	ftrace_system__walk_events(buffers->instance, read_event_format, &reader->kernel);

	/* Some events have only the address of a constant string. */
	strings = ftrace_system__read(NULL, "%s/printk_formats", tracing_path_mount());
	if (strings)
		tep_parse_printk_formats(reader->kernel.tep, strings);

	free(strings);
	return reader;
}

void graph_reader__delete(struct graph_reader *reader)
{
	if (!reader)
		return;

	for (int cpu = 0; cpu < reader->source.nr_cpus; cpu++) {
		kbuffer_free(reader->cpus[cpu].events);
		free(reader->cpus[cpu].pages[0]);
		free(reader->cpus[cpu].pages[1]);
	}

	graph_records__delete(reader->records);
	graph_symbols__exit(&reader->kernel.symbols);
	tep_free(reader->kernel.tep);
	free(reader);
}
