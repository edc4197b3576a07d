// SPDX-License-Identifier: GPL-2.0
/*
 * Merge the CPUs' ring buffer records by their time, and give each to the model of
 * calls as a line. This file sees to what all records have: a task, a time and flags.
 */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/read/decode.h"

/* Only a number is found. @end is raised to the field's end. */
struct graph_field graph_field__find(struct tep_event *event, const char *name, int *end)
{
	struct tep_format_field *field = tep_find_any_field(event, name);
	bool native = tep_is_file_bigendian(event->tep) == tep_is_local_bigendian(event->tep);

	if (!field || field->offset < 0 || field->offset > USHRT_MAX || field->size <= 0 ||
	    field->size > 8 || (field->size & (field->size - 1)))
		return (struct graph_field){};

	*end = max(*end, field->offset + field->size);
	return (struct graph_field){ field->offset, field->size, native ? field->size : 0 };
}

static size_t hash_pid(long key, void *ctx __maybe_unused)
{
	return key;
}

static bool same_pid(long a, long b, void *ctx __maybe_unused)
{
	return a == b;
}

void graph_name__set(struct graph_name *name, const char *comm, size_t len)
{
	name->len = strnlen(comm, min(len, sizeof(name->comm)));
	memcpy(name->comm, comm, name->len);
	name->generation++;
}

/* Returns NULL for want of memory. */
struct graph_name *graph_records__name(struct graph_records *records, int pid)
{
	struct tep_handle *tep = records->kernel->tep;
	struct graph_name *name;

	if (hashmap__find(&records->names, pid, &name))
		return name;

	name = zalloc(sizeof(*name));
	if (!name || hashmap__add(&records->names, pid, name)) {
		free(name);
		return NULL;
	}

	name->pid = pid;
	name->listed = tep_is_pid_registered(tep, pid);
	graph_name__set(name, tep_data_comm_from_pid(tep, pid), SIZE_MAX);
	return name;
}

/* @cmdlines is the text of saved_cmdlines. */
int graph_records__name_tasks(struct graph_records *records, const char *cmdlines)
{
	while (*cmdlines) {
		const char *end = strchrnul(cmdlines, '\n');
		char *comm;
		long pid = strtol(cmdlines, &comm, 10);

		if (pid > 0 && comm < end && *comm++ == ' ') {
			struct graph_name *name = graph_records__name(records, pid);

			if (!name)
				return -ENOMEM;

			name->listed = true;
			graph_name__set(name, comm, end - comm);
		}

		cmdlines = end + !!*end;
	}

	return 0;
}

/* As the option latency-format prints them. */
void graph_records__spell_flags(struct graph_records *records, const struct tep_record *record)
{
	unsigned int counts = graph_field__read(records, records->preempt_count, record);
	unsigned int flags = graph_field__read(records, records->flags, record);
	char *letters = records->flag_letters;

	letters[0] = ".dbD"[!!(flags & FLAG_IRQS_OFF) + 2 * !!(flags & FLAG_BH_OFF)];
	letters[1] = ".nlbpNLB"[!!(flags & FLAG_NEED_RESCHED) + 2 * !!(flags & FLAG_LAZY_RESCHED) +
				4 * !!(flags & FLAG_PREEMPT_RESCHED)];
	letters[2] = ".hsHzZzZ"[!!(flags & FLAG_HARDIRQ) + 2 * !!(flags & FLAG_SOFTIRQ) +
				4 * !!(flags & FLAG_NMI)];
	letters[3] = ".123456789abcdef"[counts & 0xf];
	letters[4] = ".123456789abcdef"[counts >> 4 & 0xf];
}

/* Renew the line of @cpu, whose number is @nr, for the task @pid. */
int graph_records__set_task(struct graph_records *records, struct graph_cpu *cpu, int pid, int nr)
{
	struct graph_line *line = &cpu->line;

	if (pid < 0)
		return -EBADMSG;

	cpu->task = graph_records__name(records, pid);
	if (!cpu->task)
		return -ENOMEM;

	cpu->generation = cpu->task->generation;
	cpu->known = NULL;

	*line = (struct graph_line){
		.columns    = GRAPH_CPU | GRAPH_TASK | GRAPH_FLAGS | GRAPH_DURATION,
		.cpu	    = nr,
		.pid	    = pid,
		.comm	    = graph_name__text(cpu->task),
		.known_task = &cpu->known,
	};

	if (records->kernel->clock != GRAPH_CLOCK_COUNTER)
		line->columns |= GRAPH_TIME | GRAPH_EXACT_TIME;
	if (records->style.verbose) {
		line->flags.str = records->flag_letters;
		line->flags.len = sizeof(records->flag_letters);
	}

	return 0;
}

/* Make the first of the CPU's next batch its head. */
int graph_records__fetch(struct graph_records *records, struct graph_cpu *cpu)
{
	struct tep_record *batch;
	int nr = records->source->next(records->source, cpu - records->cpus, &batch);

	cpu->head = NULL;
	cpu->last = NULL;
	if (nr <= 0)
		return nr;

	if (batch->size < records->common_size || batch->cpu < 0 || batch->cpu >= GRAPH_MAX_CPUS)
		return -EBADMSG;

	cpu->head = batch;
	cpu->last = batch + nr - 1;
	return 0;
}

/* What was lost before the CPU's head. */
static int take_loss(struct graph_records *records, struct graph_cpu *cpu)
{
	struct graph_line line = {
		.kind	  = GRAPH_LOST,
		.cpu	  = cpu->head->cpu,
		.duration = -1,
		.lost	  = clamp(cpu->head->missed_events, 0LL, (long long)INT_MAX),
	};

	cpu->head->missed_events = 0;
	cpu->hidden_depth = 0;
	return records->take(records->calls, &line);
}

/* An event may set anything in its line, so it gets a new one. */
static int take_event(struct graph_records *records, struct graph_cpu *cpu, int type)
{
	struct tep_record *record = cpu->head;
	struct graph_line line;
	int ret = graph_records__start_line(records, cpu, record) ?:
		  graph_records__advance(records, cpu);

	if (ret)
		return ret;

	line = (struct graph_line){
		.columns  = cpu->line.columns,
		.time	  = cpu->line.time,
		.cpu	  = cpu->line.cpu,
		.pid	  = cpu->line.pid,
		.comm	  = cpu->line.comm,
		.flags	  = cpu->line.flags,
		.context  = cpu->line.context,
		.duration = -1,
	};

	return records->has_user ? graph_records__take_user(records, type, record, &line) :
				   graph_records__take_event(records, type, record, &line);
}

/* Take the CPU's head, and perhaps some that follow it, up to the time @until. */
static int take_some(struct graph_records *records, struct graph_cpu *cpu, u64 until)
{
	int type = graph_field__read_as(u16, records, records->type, cpu->head);

	if (cpu->head->missed_events)
		return take_loss(records, cpu);
	if (graph_records__call_format(records, type))
		return graph_records__take_calls(records, cpu, until);

	return take_event(records, cpu, type);
}

static u64 head_time(struct graph_records *records, int busy)
{
	return records->busy[busy]->head->ts;
}

/* Which of the busy CPUs has the earliest head. @until is lowered to the second earliest. */
static int find_earliest(struct graph_records *records, u64 *until)
{
	int first = 0;

	for (int i = 1; i < records->nr_busy; i++) {
		int later = i;

		if (head_time(records, i) < head_time(records, first)) {
			later = first;
			first = i;
		}
		*until = min(*until, head_time(records, later));
	}

	return first;
}

/*
 * Take the records up to the time @until. A CPU that runs out of them is not asked
 * again, so every record up to that time must have been written already.
 *
 * Returns as graph_calls__take() does, or -EBADMSG for a record that makes no sense.
 */
int graph_records__read(struct graph_records *records, u64 until)
{
	int ret = 0;

	records->nr_busy = 0;
	for (int i = 0; !ret && i < records->source->nr_cpus; i++) {
		struct graph_cpu *cpu = &records->cpus[i];

		if (!cpu->head)
			ret = graph_records__advance(records, cpu);
		if (cpu->head)
			records->busy[records->nr_busy++] = cpu;
	}

	while (!ret && records->nr_busy) {
		u64 turn_ends = until;
		int busy = find_earliest(records, &turn_ends);
		struct graph_cpu *cpu = records->busy[busy];

		if (cpu->head->ts > until)
			break;

		do {
			ret = take_some(records, cpu, turn_ends);
		} while (!ret && cpu->head && cpu->head->ts <= turn_ends);

		if (!cpu->head) {
			records->nr_busy--;
			memmove(records->busy + busy, records->busy + busy + 1,
				(records->nr_busy - busy) * sizeof(*records->busy));
		}
	}

	return !ret && records->has_user ? graph_user__flush(records->calls) : ret;
}

/* Did the last read fetch records that were too late for it? */
bool graph_records__are_held(const struct graph_records *records)
{
	return records->nr_busy;
}

/* Were arguments recorded and wanted, with no BTF to tell them apart? */
bool graph_records__lack_prototypes(const struct graph_records *records)
{
	return records->lack_prototypes;
}

/* Returns NULL after a message. The arguments stay the caller's. */
struct graph_records *graph_records__new(struct graph_source *source, struct graph_kernel *kernel,
					 const struct graph_style *style,
					 struct graph_calls *calls)
{
	struct tep_event *event = graph_kernel__event(kernel, "ftrace", "funcgraph_exit");
	struct graph_records *records = zalloc(sizeof(*records));
	int *size;

	if (!records)
		goto no_memory;

	records->source = source;
	records->kernel = kernel;
	records->style = *style;
	records->calls = calls;
	records->view = graph_calls__view(calls);
	hashmap__init(&records->names, hash_pid, same_pid, NULL);
	trace_seq_init(&records->text);

	if (event) {
		size = &records->common_size;
		records->type = graph_field__find(event, "common_type", size);
		records->flags = graph_field__find(event, "common_flags", size);
		records->preempt_count = graph_field__find(event, "common_preempt_count", size);
		records->pid = graph_field__find(event, "common_pid", size);
	}

	if (!graph_records__init_calls(records) || !records->type.size || !records->pid.size) {
		pr_err("The formats of the graph tracer's records are missing or damaged.\n");
		goto fail;
	}

	if (!graph_records__init_user(records)) {
		pr_err("The formats of the user functions' events are missing or damaged.\n");
		goto fail;
	}

	records->cpus = calloc(source->nr_cpus, sizeof(*records->cpus));
	records->busy = calloc(source->nr_cpus, sizeof(*records->busy));
	if (records->cpus && records->busy)
		return records;
no_memory:
	pr_err("Not enough memory\n");
fail:
	graph_records__delete(records);
	return NULL;
}

void graph_records__delete(struct graph_records *records)
{
	struct hashmap_entry *entry;
	size_t bucket;

	if (!records)
		return;

	hashmap__for_each_entry(&records->names, entry, bucket)
		free(entry->pvalue);

	hashmap__clear(&records->names);
	graph_records__free_calls(records);
	trace_seq_destroy(&records->text);
	free(records->cpus);
	free(records->busy);
	free(records);
}
