// SPDX-License-Identifier: GPL-2.0
/* Make lines of the records that are not calls: tracepoints, probes and markers. */
#include <errno.h>
#include <string.h>
#include <strings.h>
#include <linux/kernel.h>

#include "ftrace/read/decode.h"

/* In sched_switch's prev_state. With none of the low bits, the task could have run on. */
#define STATE_BLOCKED	0xff
#define STATE_DEAD	0x30

static bool is_event(const struct tep_event *event, const char *system, const char *name)
{
	return !strcmp(event->name, name) && !strcmp(event->system, system);
}

/* libtraceevent believes what a record says of itself. Is all of that within it? */
static bool is_whole(const struct tep_event *event, const struct tep_record *record)
{
	for (struct tep_format_field *field = event->format.fields; field; field = field->next) {
		unsigned int where, start;

		if (field->offset < 0 || field->size < 0 ||
		    field->size > record->size - field->offset)
			return false;
		if (!(field->flags & TEP_FIELD_IS_DYNAMIC) || field->size != 4)
			continue;

		where = tep_read_number(event->tep, (char *)record->data + field->offset, 4);
		start = where & 0xffff;
		if (field->flags & TEP_FIELD_IS_RELATIVE)
			start += field->offset + field->size;
		if (start + (where >> 16) > (unsigned int)record->size)
			return false;
	}

	return true;
}

static u64 number(struct tep_event *event, const struct tep_record *record, const char *name)
{
	struct tep_format_field *field = tep_find_field(event, name);

	return field ? tep_read_number(event->tep, (char *)record->data + field->offset,
				       field->size) : 0;
}

/* The string in a field, which may go on to the record's end. */
static struct graph_text string(struct tep_event *event, const struct tep_record *record,
				const char *name)
{
	struct tep_format_field *field = tep_find_field(event, name);
	const char *data = record->data;
	int start, size;

	if (!field)
		return (struct graph_text){ "", 0 };

	start = field->offset;
	size = field->size ?: record->size - start;
	if ((field->flags & TEP_FIELD_IS_DYNAMIC) && !(field->flags & TEP_FIELD_IS_RELATIVE) &&
	    size == 4) {
		unsigned int where = tep_read_number(event->tep, data + start, 4);

		start = where & 0xffff;
		size = where >> 16;
	}

	return (struct graph_text){ data + start, strnlen(data + start, size) };
}

/* The kernel's list has only the last few tasks' names. A switch has the others'. */
static int learn_name(struct graph_records *records, int pid, struct graph_text *comm)
{
	struct graph_name *name = pid < 0 ? NULL : graph_records__name(records, pid);

	if (!name)
		return pid < 0 ? -EBADMSG : -ENOMEM;

	if (!name->listed)
		graph_name__set(name, comm->str, comm->len);

	*comm = graph_name__text(name);
	return 0;
}

static int take_switch(struct graph_records *records, struct tep_event *event,
		       const struct tep_record *record, struct graph_line *line)
{
	u64 state = number(event, record, "prev_state");

	line->kind = GRAPH_SCHED_SWITCH;
	line->pid = number(event, record, "prev_pid");
	line->comm = string(event, record, "prev_comm");
	line->next_pid = number(event, record, "next_pid");
	line->next_comm = string(event, record, "next_comm");
	line->preempted = !(state & STATE_BLOCKED);
	line->dead = state & STATE_DEAD;
	line->state = GRAPH_STATES[ffs(state & (2 * STATE_BLOCKED + 1))];
	line->prio = number(event, record, "prev_prio");
	line->next_prio = number(event, record, "next_prio");
	line->prev_comm = line->comm;

	return learn_name(records, line->pid, &line->comm) ?:
	       learn_name(records, line->next_pid, &line->next_comm);
}

static int take_wake(struct tep_event *event, const struct tep_record *record,
		     struct graph_line *line)
{
	line->wake = graph_line__wake(line->name);
	if (!line->wake)
		return 0;

	line->next_pid = number(event, record, "pid");
	line->next_comm = string(event, record, "comm");
	return line->next_pid < 0 ? -EBADMSG : 0;
}

static int set_body(struct trace_seq *text, struct graph_line *line)
{
	if (text->len && text->buffer[text->len - 1] == '\n')
		text->len--;

	trace_seq_terminate(text);
	line->body = (struct graph_text){ text->buffer, min_t(size_t, text->len, GRAPH_MAX_LINE) };

	return text->state == TRACE_SEQ__GOOD ? 0 : -ENOMEM;
}

int graph_records__take_event(struct graph_records *records, int type, struct tep_record *record,
			      struct graph_line *line)
{
	struct tep_event *event = tep_find_event(records->kernel->tep, type);
	struct trace_seq *text = &records->text;
	bool is_message = false;
	int ret = 0;

	trace_seq_reset(text);
	line->kind = GRAPH_EVENT;

	if (!event) {
		/* Somebody else has enabled it in perf's instance. A file has every format. */
		if (!records->kernel->running)
			return -EBADMSG;

		trace_seq_printf(text, "an event of type %d", type);
	} else if (!strcmp(event->system, "ftrace") && strstr(event->name, "_stack")) {
		/* The format has room for more callers than there need be. */
		trace_seq_puts(text, event->name);
	} else if (!is_whole(event, record)) {
		return -EBADMSG;
	} else if (is_event(event, "ftrace", "print")) {
		struct graph_text message = string(event, record, "buf");

		trace_seq_printf(text, "%.*s", (int)message.len, message.str);
		is_message = true;
	} else {
		line->name = (struct graph_text){ event->name, strlen(event->name) };
		if (is_event(event, "sched", "sched_switch"))
			ret = take_switch(records, event, record, line);
		else if (!strcmp(event->system, "sched"))
			ret = take_wake(event, record, line);
		if (records->view->event && records->view->needs_body)
			tep_print_event(event->tep, text, record, "%s: %s", TEP_PRINT_NAME,
					TEP_PRINT_INFO);
	}

	if (!ret)
		ret = set_body(text, line);
	if (!ret && is_message)
		line->kind = graph_line__parse_message(line, text->buffer);

	return ret ?: records->take(records->calls, line);
}
