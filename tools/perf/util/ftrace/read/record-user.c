// SPDX-License-Identifier: GPL-2.0
/* Decode the events that tell when a task enters and leaves a user function. */
#include <errno.h>
#include <linux/kernel.h>

#include "ftrace/read/decode.h"

/* Returns the type of the event's records, or -1 if the trace cannot have any. */
static int find_format(struct graph_records *records, enum graph_hit_kind kind, const char *system,
		       const char *name)
{
	struct tep_event *event = graph_kernel__event(records->kernel, system, name);
	struct graph_hit_format *format = &records->hits[kind];

	if (!event)
		return -1;

	format->id = graph_field__find(event, "id", &format->size);
	format->sp = graph_field__find(event, "sp", &format->size);
	format->lr = graph_field__find(event, "lr", &format->size);
	format->old_pid = graph_field__find(event, "old_pid", &format->size);
	return event->id;
}

/* Returns whether the formats will do. */
bool graph_records__init_user(struct graph_records *records)
{
	const struct graph_user_funcs *funcs = graph_calls__user_funcs(records->calls);
	struct graph_hit_format *call = &records->hits[GRAPH_HIT_CALL];
	struct graph_hit_format *back = &records->hits[GRAPH_HIT_RETURN];
	struct graph_hit_format *exec = &records->hits[GRAPH_HIT_EXEC];
	struct graph_hit_format *exit = &records->hits[GRAPH_HIT_EXIT];

	records->take = funcs ? graph_user__take : graph_calls__take;
	records->has_user = funcs;
	if (!funcs)
		return true;

	call->type = find_format(records, GRAPH_HIT_CALL, funcs->system, GRAPH_USER_CALL_EVENT);
	back->type = find_format(records, GRAPH_HIT_RETURN, funcs->system, GRAPH_USER_RETURN_EVENT);
	exec->type = find_format(records, GRAPH_HIT_EXEC, "sched", "sched_process_exec");
	exit->type = find_format(records, GRAPH_HIT_EXIT, "sched", "sched_process_exit");
	exec->shown = funcs->shows_exec;
	exit->shown = funcs->shows_exit;

	return call->id.size && call->sp.size && call->lr.size && exec->old_pid.size &&
	       (back->type < 0 || (back->id.size && back->sp.size));
}

/* @line is @record's. Returns as graph_records__read() does. */
int graph_records__take_user(struct graph_records *records, int type, struct tep_record *record,
			     struct graph_line *line)
{
	const struct graph_hit_format *format = records->hits;
	struct graph_user_hit hit;
	int ret;

	while (format < records->hits + GRAPH_NR_HITS && format->type != type)
		format++;

	if (format == records->hits + GRAPH_NR_HITS)
		return graph_records__take_event(records, type, record, line);
	if (record->size < format->size)
		return -EBADMSG;

	ret = format->shown ? graph_records__take_event(records, type, record, line) : 0;

	hit = (struct graph_user_hit){
		.kind = format - records->hits,
		.id   = graph_field__read(records, format->id, record),
		.sp   = graph_field__read(records, format->sp, record),
		.lr   = graph_field__read(records, format->lr, record),
	};
	line->next_pid = graph_field__read(records, format->old_pid, record);

	return ret ?: line->next_pid < 0 ? -EBADMSG :
					   graph_user__take_hit(records->calls, line, &hit);
}
