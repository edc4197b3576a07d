/* SPDX-License-Identifier: GPL-2.0 */
/* What the files that are behind records.h share. */
#ifndef __PERF_FTRACE_DECODE_H
#define __PERF_FTRACE_DECODE_H

#include <event-parse.h>
#include <linux/unaligned.h>

#include "ftrace/read/records.h"
#include "hashmap.h"

#define GRAPH_RECENT_BITS	12

/* Where a field is. Its size is zero if the kernel has none of that name. */
struct graph_field {
	int			offset;
	int			size;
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

/* A source may number its CPUs from zero, and leave out those that have no records. */
struct graph_cpu {
	/* The next record, which has been fetched and not yet decoded. */
	struct tep_record	*head;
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

	struct graph_call_format	entry;
	struct graph_call_format	retaddr_entry;
	struct graph_call_format	exit;
	struct graph_field		type;
	struct graph_field		flags;
	struct graph_field		preempt_count;
	struct graph_field		pid;
	int				common_size;
	bool				swapped;

	struct hashmap			sites;
	/* In front of that: the site that was last looked up, for each hash of an address. */
	struct graph_site		*recent[1 << GRAPH_RECENT_BITS];
	struct hashmap			names;
	bool				lack_prototypes;
	/* What the line that is being made points into. */
	struct trace_seq		text;
	char				flag_letters[5];

	struct graph_cpu		*cpus;
	/* Those that have a head. */
	struct graph_cpu		**busy;
	int				nr_busy;
};

static inline u64 graph_field__read(const struct graph_records *records, struct graph_field field,
				    const struct tep_record *record)
{
	const char *data = (const char *)record->data + field.offset;

	/* This is done a dozen times for each call, which is too often to call the library. */
	if (likely(!records->swapped)) {
		if (field.size == 4)
			return get_unaligned((const u32 *)data);
		if (field.size == 8)
			return get_unaligned((const u64 *)data);
		if (field.size == 2)
			return get_unaligned((const u16 *)data);
		if (field.size == 1)
			return *(const u8 *)data;
	}

	return tep_read_number(records->kernel->tep, data, field.size);
}

static inline struct graph_text graph_name__text(const struct graph_name *name)
{
	return (struct graph_text){ name->comm, name->len };
}

/* records.c */
int graph_records__advance(struct graph_records *records, struct graph_cpu *cpu);
struct graph_name *graph_records__name(struct graph_records *records, int pid);
void graph_name__set(struct graph_name *name, const char *comm, size_t len);
struct graph_field graph_field__find(struct tep_event *event, const char *name, int *end);

/* record-calls.c */
bool graph_records__init_calls(struct graph_records *records);
void graph_records__free_calls(struct graph_records *records);
int graph_records__take_call(struct graph_records *records, struct graph_cpu *cpu,
			     const struct graph_call_format *format,
			     const struct tep_record *record, struct graph_line *line);

/* record-events.c */
int graph_records__take_event(struct graph_records *records, int type, struct tep_record *record,
			      struct graph_line *line);

#endif /* __PERF_FTRACE_DECODE_H */
