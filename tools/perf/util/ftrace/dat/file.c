// SPDX-License-Identifier: GPL-2.0
/* Read a trace.dat, from perf or from trace-cmd, through libtracecmd. */
#include <errno.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <trace-cmd.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "ftrace/dat/attachments.h"
#include "ftrace/dat/file.h"
#include "ftrace/dat/guard.h"
#include "ftrace/read/btf.h"
#include "ftrace/read/records.h"

/* How many of a CPU's records are looked at to see what a buffer has. */
#define SAMPLE		4096
/* How much of the file may stay in memory behind a CPU's place in it. */
#define MAX_BEHIND	(256 << 10)

struct cpu_place {
	bool			started;
	/* The last two that were fetched, the later first. */
	struct tep_record	*records[2];
	/* A record since which the data has been in one piece of memory. */
	uintptr_t		mapped;
	u64			offset;
};

struct dat_file {
	struct graph_source	source;
	const char		*name;
	struct dat_summary	*summary;
	bool			has_own_btf;
	struct tracecmd_input	*top;
	/* That of the buffer that has the calls. It may be @top. */
	struct tracecmd_input	*input;
	struct graph_kernel	kernel;
	const char		*complaint;
	struct cpu_place	*cpus;
};

/* The library maps much of the file at once. Let go of what has been read. */
static void forget_behind(struct cpu_place *cpu, const struct tep_record *record)
{
	uintptr_t now = (uintptr_t)record->data;
	u64 gone = record->offset - cpu->offset;

	if (cpu->mapped && gone < MAX_BEHIND)
		return;

	/* A record's data is four or eight bytes after its offset. */
	if (cpu->mapped && now - cpu->mapped + 4 - gone <= 8) {
		uintptr_t start = roundup(cpu->mapped, page_size);

		madvise((void *)start, now - now % page_size - start, MADV_DONTNEED);
	}

	cpu->mapped = now;
	cpu->offset = record->offset;
}

/* An instance's pages may be larger than the top level's, which alone the library tells. */
static bool ends_in_its_page(const struct dat_file *file, const struct tep_record *record)
{
	int size = tep_get_sub_buffer_size(file->kernel.tep);

	if (record->size < 0 || record->record_size < record->size)
		return false;
	if (file->input != file->top || size <= 0)
		return record->size <= USHRT_MAX;

	return (int)(record->offset & (size - 1)) <= size - record->record_size;
}

static int next_record(struct graph_source *source, int nr, struct tep_record **result)
{
	struct dat_file *file = container_of(source, struct dat_file, source);
	struct cpu_place *cpu = &file->cpus[nr];
	struct tep_record *record;

	if (ferror_unlocked(stdout))
		return -EIO;

	tracecmd_free_record(cpu->records[1]);
	dat_guard__allow(DAT_FETCH_SECONDS);
	record = cpu->started ? tracecmd_read_data(file->input, nr) :
				tracecmd_read_cpu_first(file->input, nr);
	dat_guard__allow(0);
	cpu->started = true;

	cpu->records[1] = cpu->records[0];
	cpu->records[0] = record;
	if (cpu->records[1])
		forget_behind(cpu, cpu->records[1]);

	if (!record) {
		file->complaint = dat_guard__take_complaint();
		return file->complaint ? -EBADMSG : 0;
	}

	*result = record;
	return ends_in_its_page(file, record) ? 1 : -EBADMSG;
}

/* The first and the last return among a buffer's first records. */
struct sample {
	bool	has_calls;
	u64	returns;
	u64	stamp[2];
	u64	time[2];
};

static void sample_cpu(struct tracecmd_input *input, int cpu, struct sample *sample)
{
	struct tep_handle *tep = tracecmd_get_tep(input);
	struct tep_record *record;

	dat_guard__allow(DAT_FETCH_SECONDS);
	record = tracecmd_read_cpu_first(input, cpu);

	for (int left = SAMPLE; record; left--) {
		struct tep_event *event = tep_find_event_by_record(tep, record);
		unsigned long long time;

		sample->has_calls |= event && (strstarts(event->name, "funcgraph_") ||
					       strstarts(event->name, "fgraph_"));

		if (event && !strcmp(event->name, "funcgraph_exit") &&
		    !tep_get_field_val(NULL, event, "rettime", record, &time, false)) {
			for (int i = sample->returns++ ? 1 : 0; i < 2; i++) {
				sample->stamp[i] = record->ts;
				sample->time[i] = time;
			}
		}

		tracecmd_free_record(record);
		dat_guard__allow(DAT_FETCH_SECONDS);
		record = left ? tracecmd_read_data(input, cpu) : NULL;
	}
}

/* The library does not tell which clock it was, but a return has the local clock's time too. */
static enum graph_clock clock_of(const struct sample *sample)
{
	u64 stamped = sample->stamp[1] - sample->stamp[0];
	u64 timed = sample->time[1] - sample->time[0];

	if (sample->stamp[1] - sample->time[1] + NSEC_PER_MSEC < 2 * NSEC_PER_MSEC)
		return GRAPH_CLOCK_LOCAL;

	return timed && stamped > timed - timed / 8 && stamped < timed + timed / 8 ?
	       GRAPH_CLOCK_OTHER : GRAPH_CLOCK_COUNTER;
}

/* Take the first buffer that has calls: the top level's, or else an instance's. */
static void choose_buffer(struct dat_file *file)
{
	for (int i = -1; i < tracecmd_buffer_instances(file->top); i++) {
		struct tracecmd_input *input;
		struct sample sample = {};

		dat_guard__allow(DAT_OPEN_SECONDS);
		input = i < 0 ? file->top : tracecmd_buffer_instance_handle(file->top, i);

		for (int cpu = 0; input && cpu < file->source.nr_cpus; cpu++) {
			sample.returns = 0;
			sample_cpu(input, cpu, &sample);
			if (sample.returns >= 2)
				break;
		}

		if (sample.has_calls && !file->input) {
			file->input = input;
			file->kernel.clock = clock_of(&sample);
			continue;
		}

		if (sample.has_calls)
			pr_warning("Note: the calls of the instance %s are left out.\n",
				   tracecmd_buffer_instance_name(file->top, i));
		if (input && input != file->top)
			tracecmd_close(input);
	}

	if (!file->input)
		file->input = file->top;
}

static int take_attachment(void *arg, const char *name, char *data, size_t size)
{
	struct dat_file *file = arg;
	struct dat_summary *summary = file->summary;
	int ret = 0;

	if (!strcmp(name, DAT_KALLSYMS))
		return graph_symbols__parse(&file->kernel.symbols, data);

	if (!strcmp(name, DAT_RUN)) {
		summary->has_run = true;
		ret = graph_run__parse(&summary->run, data);
	} else if (!strcmp(name, DAT_TASKS)) {
		ret = dat_tasks__parse(&summary->tasks, data);
	} else if (strstarts(name, DAT_BTF) && !file->has_own_btf) {
		ret = graph_btf__add(&summary->btf, name + strlen(DAT_BTF), data, size);
		if (ret && ret != -ENOMEM)
			ret = -EBADMSG;
	}

	free(data);
	return ret;
}

static int open_input(struct dat_file *file, int fd)
{
	struct tep_handle *tep;

	/* The library closes it, unless it fails at the very start. */
	fd = dup(fd);
	if (fd < 0 || lseek(fd, 0, SEEK_SET))
		return -errno;

	file->top = tracecmd_open_fd(fd, TRACECMD_FL_LOAD_NO_PLUGINS);
	file->complaint = dat_guard__take_complaint();
	if (!file->top || (file->complaint && strstr(file->complaint, "bad page")))
		return -EBADMSG;

	tep = tracecmd_get_tep(file->top);
	file->kernel.tep = tep;
	file->complaint = NULL;
	file->source.nr_cpus = tep_get_cpus(tep);

	/* The file has the size of trace-cmd's long, which may not be the kernel's. */
	tep_set_long_size(tep, tep_get_header_page_size(tep));
	if ((tep_get_long_size(tep) != 4 && tep_get_long_size(tep) != 8) ||
	    file->source.nr_cpus <= 0 || file->source.nr_cpus > GRAPH_MAX_CPUS)
		return -EBADMSG;

	choose_buffer(file);
	file->complaint = dat_guard__take_complaint();
	return file->complaint ? -EBADMSG : 0;
}

static void explain(const struct dat_file *file, int error)
{
	errno = -error;

	if (error == -ENODATA)
		pr_err("%s is cut short, or damaged.\n", file->name);
	else if (error == -EBADMSG && file->complaint && !strstr(file->complaint, "unknown option"))
		pr_err("%s is damaged: %s.\n", file->name, file->complaint);
	else if (error == -EBADMSG)
		pr_err("%s is damaged, or cut short.\n", file->name);
	else if (error == -EPROTONOSUPPORT)
		pr_err("%s was recorded by a later perf, in a form that this one does not know.\n",
		       file->name);
	else
		pr_err("failed to read %s: %m\n", file->name);
}

/* All three arguments stay the caller's. Returns NULL after a message. */
struct dat_file *dat_file__open(int fd, const char *name, struct dat_summary *summary)
{
	struct dat_file *file = zalloc(sizeof(*file));
	int ret;

	if (!file) {
		pr_err("Not enough memory\n");
		return NULL;
	}

	file->source.next = next_record;
	file->name = name;
	file->summary = summary;
	file->has_own_btf = summary->btf;
	dat_guard__start(name);

	ret = dat_attachments__read(fd, take_attachment, file);
	if (!ret) {
		dat_guard__allow(DAT_OPEN_SECONDS);
		ret = open_input(file, fd);
		dat_guard__allow(0);
	}

	if (!ret) {
		file->cpus = calloc(file->source.nr_cpus, sizeof(*file->cpus));
		if (!file->cpus ||
		    (file->kernel.symbols.nr && graph_kernel__share_symbols(&file->kernel)))
			ret = -ENOMEM;
	}

	if (ret) {
		explain(file, ret);
		dat_file__close(file);
		return NULL;
	}

	if (summary->has_run)
		file->kernel.clock = GRAPH_CLOCK_LOCAL;

	file->kernel.btf = summary->btf;
	summary->nr_cpus = file->source.nr_cpus;
	return file;
}

/* Give @calls all the file's records. Returns as graph_text__read() does. */
int dat_file__read(struct dat_file *file, const struct graph_style *style,
		   struct graph_calls *calls)
{
	struct graph_records *records;
	int ret;

	if (!tep_find_event_by_name(file->kernel.tep, "ftrace", "funcgraph_entry"))
		return 0;

	records = graph_records__new(&file->source, &file->kernel, style, calls);
	if (!records)
		return -EINVAL;

	ret = graph_records__read(records, UINT64_MAX);
	if (ret == -EBADMSG) {
		fflush(stdout);
		explain(file, ret);
	} else if (ret >= 0 && graph_records__lack_prototypes(records)) {
		pr_warning("Note: the calls have arguments, but %s does not say what they are. Give --btf.\n",
			   file->name);
	}

	graph_records__delete(records);
	return ret;
}

void dat_file__close(struct dat_file *file)
{
	if (!file)
		return;

	for (int cpu = 0; file->cpus && cpu < file->source.nr_cpus; cpu++) {
		tracecmd_free_record(file->cpus[cpu].records[0]);
		tracecmd_free_record(file->cpus[cpu].records[1]);
	}

	if (file->input && file->input != file->top)
		tracecmd_close(file->input);
	if (file->top)
		tracecmd_close(file->top);

	dat_guard__stop();
	dat_tasks__exit(&file->summary->tasks);
	graph_symbols__exit(&file->kernel.symbols);
	free(file->cpus);
	free(file);
}
