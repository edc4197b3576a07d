/* SPDX-License-Identifier: GPL-2.0 */
/* What the files that are behind records.h share. */
#ifndef __PERF_FTRACE_DECODE_H
#define __PERF_FTRACE_DECODE_H

#include <errno.h>
#include <event-parse.h>
#include <linux/unaligned.h>

#include "ftrace/read/records.h"
#include "hashmap.h"

#define GRAPH_RECENT_BITS	12

/* The kernel's enum trace_flag_type. */
#define FLAG_IRQS_OFF		0x01
#define FLAG_LAZY_RESCHED	0x02
#define FLAG_NEED_RESCHED	0x04
#define FLAG_HARDIRQ		0x08
#define FLAG_SOFTIRQ		0x10
#define FLAG_PREEMPT_RESCHED	0x20
#define FLAG_NMI		0x40
#define FLAG_BH_OFF		0x80

/* With this, the model's sums of a few times do not overflow. */
#define MAX_STAMP		BIT_ULL(62)

/* Where a field is. Its size is zero if the kernel has none of that name. */
struct graph_field {
	int			offset;
	int			size;
	/* The same if it has this machine's byte order, and otherwise zero. */
	int			native_size;
};

/* The layout of an entry or a return. */
struct graph_call_format {
	/* Negative if the kernel has no such record. */
	int			type;
	/* That a record must have at least. */
	int			size;
	struct graph_field	func;
	struct graph_field	depth;
	struct graph_field	retaddr;
	struct graph_field	retval;
	struct graph_field	retval2;
	struct graph_field	calltime;
	struct graph_field	rettime;
	/* Zero if there are no arguments. */
	int			args;
};

/* The layout of an event that makes a struct graph_user_hit. */
struct graph_hit_format {
	/* Negative if the trace has no such event. */
	int			type;
	int			size;
	/* It is to be an ordinary event too. */
	bool			shown;
	struct graph_field	id;
	struct graph_field	sp;
	struct graph_field	lr;
	struct graph_field	old_pid;
};

/* A source may number its CPUs from zero, and leave out those that have no records. */
struct graph_cpu {
	/* The next record, which has been fetched and not yet decoded, and its batch's last. */
	struct tep_record	*head;
	struct tep_record	*last;
	/* For its next call. It has the task's columns, which seldom change, already. */
	struct graph_line	line;
	/* Whose its last record was. */
	struct graph_name	*task;
	/* What the model knows that task as, while its name is that of this generation. */
	struct graph_task	*known;
	unsigned int		generation;
	/* One more than the depth of the interrupt that is being left out, or zero. */
	int			hidden_depth;
};

struct graph_name {
	int			pid;
	/* It is from the kernel's list of names, and not from some earlier switch. */
	bool			listed;
	unsigned int		generation;
	size_t			len;
	char			comm[16];
};

struct graph_records {
	struct graph_source		*source;
	struct graph_kernel		*kernel;
	struct graph_style		style;
	struct graph_calls		*calls;
	const struct graph_view		*view;
	/* What gives @calls a line. */
	int				(*take)(struct graph_calls *calls,
						const struct graph_line *line);

	struct graph_call_format	entry;
	struct graph_call_format	retaddr_entry;
	struct graph_call_format	exit;
	struct graph_field		type;
	struct graph_field		flags;
	struct graph_field		preempt_count;
	struct graph_field		pid;
	int				common_size;

	struct hashmap			sites;
	/* In front of that: the site that was last looked up, for each hash of an address. */
	struct graph_site		*recent[1 << GRAPH_RECENT_BITS];
	unsigned int			recent_generation;
	struct hashmap			names;
	bool				lack_prototypes;
	/* What the line that is being made points into. */
	struct trace_seq		text;
	char				flag_letters[5];

	struct graph_cpu		*cpus;
	/* Those that have a head. */
	struct graph_cpu		**busy;
	int				nr_busy;

	bool				has_user;
	struct graph_hit_format		hits[GRAPH_NR_HITS];
};

static inline u64 graph_field__read(const struct graph_records *records, struct graph_field field,
				    const struct tep_record *record)
{
	return tep_read_number(records->kernel->tep, (const char *)record->data + field.offset,
			       field.size);
}

/* This is done a dozen times for each call, which is too often to call the library. */
static __always_inline u64 graph_field__read_sized(int size, const struct graph_records *records,
						   struct graph_field field,
						   const struct tep_record *record)
{
	const char *data = (const char *)record->data + field.offset;

	if (unlikely(field.native_size != size))
		return graph_field__read(records, field, record);

	if (size == 8)
		return get_unaligned((const u64 *)data);
	if (size == 4)
		return get_unaligned((const u32 *)data);

	return size == 2 ? get_unaligned((const u16 *)data) : *(const u8 *)data;
}

/* Read a field that is most likely of @type. */
#define graph_field__read_as(type, records, field, record) \
	graph_field__read_sized(sizeof(type), records, field, record)

static inline struct graph_text graph_name__text(const struct graph_name *name)
{
	return (struct graph_text){ name->comm, name->len };
}

/* records.c */
int graph_records__fetch(struct graph_records *records, struct graph_cpu *cpu);
int graph_records__set_task(struct graph_records *records, struct graph_cpu *cpu, int pid, int nr);
void graph_records__spell_flags(struct graph_records *records, const struct tep_record *record);
struct graph_name *graph_records__name(struct graph_records *records, int pid);
void graph_name__set(struct graph_name *name, const char *comm, size_t len);
struct graph_field graph_field__find(struct tep_event *event, const char *name, int *end);

/* Go on to the CPU's next record. The one that was its head is valid until this is done again. */
static inline int graph_records__advance(struct graph_records *records, struct graph_cpu *cpu)
{
	if (cpu->head == cpu->last)
		return graph_records__fetch(records, cpu);

	cpu->head++;
	return 0;
}

/* Give the CPU's line what all records have. */
static inline int graph_records__start_line(struct graph_records *records, struct graph_cpu *cpu,
					    const struct tep_record *record)
{
	unsigned int flags = graph_field__read_as(u8, records, records->flags, record);
	int pid = graph_field__read_as(u32, records, records->pid, record);
	struct graph_line *line = &cpu->line;

	if (!cpu->task || line->pid != pid || cpu->task->generation != cpu->generation) {
		int ret = graph_records__set_task(records, cpu, pid, record->cpu);

		if (ret)
			return ret;
	}

	if (line->columns & GRAPH_TIME) {
		if (record->ts > MAX_STAMP)
			return -EBADMSG;
		line->time = record->ts;
	}

	if (flags & (FLAG_HARDIRQ | FLAG_NMI))
		line->context = GRAPH_IN_HARDIRQ;
	else
		line->context = flags & FLAG_SOFTIRQ ? GRAPH_IN_SOFTIRQ : GRAPH_IN_TASK;

	if (unlikely(records->style.verbose))
		graph_records__spell_flags(records, record);

	return 0;
}

/* Returns NULL if records of @type are neither entries nor returns. */
static inline const struct graph_call_format *
graph_records__call_format(const struct graph_records *records, int type)
{
	if (type == records->entry.type)
		return &records->entry;
	if (type == records->exit.type)
		return &records->exit;

	return type == records->retaddr_entry.type ? &records->retaddr_entry : NULL;
}

/* record-calls.c */
bool graph_records__init_calls(struct graph_records *records);
void graph_records__free_calls(struct graph_records *records);
int graph_records__take_calls(struct graph_records *records, struct graph_cpu *cpu, u64 until);

/* record-events.c */
int graph_records__take_event(struct graph_records *records, int type, struct tep_record *record,
			      struct graph_line *line);

/* record-user.c */
bool graph_records__init_user(struct graph_records *records);
int graph_records__take_user(struct graph_records *records, int type, struct tep_record *record,
			     struct graph_line *line);

#endif /* __PERF_FTRACE_DECODE_H */
