// SPDX-License-Identifier: GPL-2.0
/*
 * Perfetto's trace is a protocol buffer that is one list of packets, so it can be
 * written as it goes. The fields' numbers are those of protos/perfetto/trace/ in
 * Perfetto's source, and each prefix here stands for a message there.
 *
 * Three things keep it small. A function's name is written once, a time is the
 * difference from the one before, and runs of packets are deflated.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>
#ifdef HAVE_ZLIB_SUPPORT
#include <zlib.h>
#endif

#include "ftrace/calls.h"
#include "ftrace/perfetto/packets.h"

enum field {
	TRACE_PACKET		= 1,

	PACKET_FTRACE		= 1,
	PACKET_CLOCKS		= 6,
	PACKET_TIME		= 8,
	PACKET_SEQUENCE		= 10,
	PACKET_EVENT		= 11,
	PACKET_INTERNED		= 12,
	PACKET_FLAGS		= 13,
	PACKET_SYSTEM		= 45,
	PACKET_DEFLATED		= 50,
	PACKET_CLOCK_ID		= 58,
	PACKET_DEFAULTS		= 59,
	PACKET_TRACK		= 60,

	DEFAULTS_CLOCK_ID	= 58,
	CLOCKS_CLOCK		= 1,
	CLOCK_ID		= 1,
	CLOCK_TIME		= 2,
	CLOCK_INCREMENTAL	= 3,

	SYSTEM_UTSNAME		= 1,
	UTSNAME_SYSNAME		= 1,
	UTSNAME_RELEASE		= 3,

	INTERNED_EVENT_NAME	= 2,
	INTERNED_KEY		= 3,
	NAME_ID			= 1,
	NAME_TEXT		= 2,

	TRACK_ID		= 1,
	TRACK_NAME		= 2,
	TRACK_PROCESS		= 3,
	TRACK_THREAD		= 4,
	PROCESS_TGID		= 1,
	PROCESS_NAME		= 6,
	THREAD_TGID		= 1,
	THREAD_PID		= 2,
	THREAD_NAME		= 5,

	EVENT_NOTE		= 4,
	EVENT_TYPE		= 9,
	EVENT_NAME_ID		= 10,
	EVENT_TRACK		= 11,
	EVENT_NAME		= 23,
	NOTE_KEY		= 1,
	NOTE_TEXT		= 6,

	BUNDLE_CPU		= 1,
	BUNDLE_FTRACE		= 2,
	FTRACE_TIME		= 1,
	FTRACE_PID		= 2,
	FTRACE_SWITCH		= 4,
	FTRACE_FLAGS		= 5,
	FTRACE_WAKING		= 20,
	/* Each task is three fields in a row: its name, its PID and its priority. */
	SWITCH_PREV		= 1,
	SWITCH_STATE		= 4,
	SWITCH_NEXT		= 5,
	WAKING_TASK		= 1,
};

#define WIRE_NUMBER	0
#define WIRE_BYTES	2
#define MAX_VARINT	10

#define STATE_CLEARED	1
/* The clock that Perfetto takes the scheduler's events to be by, and the first for private use. */
#define ABSOLUTE_CLOCK	6
#define DELTA_CLOCK	64

/* The kernel's enum trace_flag_type. */
#define FLAG_HARDIRQ	0x08
#define FLAG_SOFTIRQ	0x10

/* Perfetto goes by the kernel's version for what prev_state means. No kernel has this bit. */
#define STATES_SINCE	"4.14.0 or later"
#define NO_STATE	0x8000

/* A deflated packet has to stay under 512 KiB. Any other has at most two texts. */
#define RUN_SIZE	(256 << 10)
#define MAX_PACKET	(2 * GRAPH_MAX_LINE + 256)
#define MAX_NESTING	4

struct perfetto {
	/* What DELTA_CLOCK says. */
	u64	time;
	u32	nr_names;
	u32	nr_tracks;
	/* Where the contents of each unfinished message start. */
	u8	*open[MAX_NESTING];
	int	nr_open;
	u8	*end;
	u8	run[RUN_SIZE + MAX_PACKET];
	u8	deflated[RUN_SIZE];
};

static u8 *put_varint(u8 *to, u64 number)
{
	for (; number >= 0x80; number >>= 7)
		*to++ = number | 0x80;

	*to++ = number;
	return to;
}

static u8 *put_length(u8 *to, enum field field, size_t len)
{
	return put_varint(put_varint(to, field << 3 | WIRE_BYTES), len);
}

static void put_number(struct perfetto *out, enum field field, u64 number)
{
	out->end = put_varint(put_varint(out->end, field << 3 | WIRE_NUMBER), number);
}

/* A string has to be valid UTF-8. */
static void put_text(struct perfetto *out, enum field field, struct graph_text text)
{
	size_t len = min_t(size_t, text.len, GRAPH_MAX_LINE);

	out->end = put_length(out->end, field, len);
	graph_text__copy(text, (char *)out->end, len + 1);
	out->end += len;
}

static void put_string(struct perfetto *out, enum field field, const char *str)
{
	if (*str)
		put_text(out, field, (struct graph_text){ str, strlen(str) });
}

static void open_message(struct perfetto *out, enum field field)
{
	out->end = put_length(out->end, field, 0);
	out->open[out->nr_open++] = out->end;
}

/* One byte has been left for the length, which is nearly always enough. */
static void close_message(struct perfetto *out)
{
	u8 *start = out->open[--out->nr_open];
	size_t len = out->end - start;

	if (len >= 0x80) {
		u8 length[MAX_VARINT];
		size_t more = put_varint(length, len) - length - 1;

		memmove(start + more, start, len);
		out->end += more;
	}

	put_varint(start - 1, len);
}

/* Returns the size, or zero if the run is better left as it is. */
static size_t deflate_run(struct perfetto *out __maybe_unused)
{
#ifdef HAVE_ZLIB_SUPPORT
	size_t len = out->end - out->run;
	unsigned long size = min(len, sizeof(out->deflated));

	if (compress2(out->deflated, &size, out->run, len, Z_BEST_SPEED) == Z_OK)
		return size;
#endif
	return 0;
}

void perfetto__flush(struct perfetto *out)
{
	size_t size = deflate_run(out);
	u8 outer[2 * MAX_VARINT], inner[2 * MAX_VARINT];

	if (size) {
		size_t len = put_length(inner, PACKET_DEFLATED, size) - inner;

		fwrite(outer, put_length(outer, TRACE_PACKET, len + size) - outer, 1, stdout);
		fwrite(inner, len, 1, stdout);
		fwrite(out->deflated, size, 1, stdout);
	} else {
		fwrite(out->run, out->end - out->run, 1, stdout);
	}

	out->end = out->run;
}

static void open_packet(struct perfetto *out)
{
	open_message(out, TRACE_PACKET);
	put_number(out, PACKET_SEQUENCE, 1);
}

/* And whatever is still open in it. */
static void close_packet(struct perfetto *out)
{
	while (out->nr_open)
		close_message(out);

	if (out->end - out->run >= RUN_SIZE)
		perfetto__flush(out);
}

static void put_name(struct perfetto *out, enum field field, u32 id, const char *name)
{
	open_message(out, field);
	put_number(out, NAME_ID, id);
	put_string(out, NAME_TEXT, name);
	close_message(out);
}

/* Returns a number that stands for @name in events. */
u32 perfetto__intern(struct perfetto *out, const char *name)
{
	open_packet(out);
	open_message(out, PACKET_INTERNED);
	put_name(out, INTERNED_EVENT_NAME, ++out->nr_names, name);
	close_packet(out);

	return out->nr_names;
}

/* It has to be described before it has events, and may be again when more is known. */
u32 perfetto__new_track(struct perfetto *out)
{
	return ++out->nr_tracks;
}

static void open_track(struct perfetto *out, u32 track)
{
	open_packet(out);
	open_message(out, PACKET_TRACK);
	put_number(out, TRACK_ID, track);
}

void perfetto__describe_track(struct perfetto *out, u32 track, const char *name)
{
	open_track(out, track);
	put_string(out, TRACK_NAME, name);
	close_packet(out);
}

void perfetto__describe_thread(struct perfetto *out, u32 track, int tgid, int pid,
			       const char *name)
{
	open_track(out, track);
	open_message(out, TRACK_THREAD);
	put_number(out, THREAD_TGID, tgid);
	put_number(out, THREAD_PID, pid);
	put_string(out, THREAD_NAME, name);
	close_packet(out);
}

void perfetto__describe_process(struct perfetto *out, u32 track, int tgid, const char *name)
{
	open_track(out, track);
	open_message(out, TRACK_PROCESS);
	put_number(out, PROCESS_TGID, tgid);
	put_string(out, PROCESS_NAME, name);
	close_packet(out);
}

void perfetto__event(struct perfetto *out, const struct perfetto_event *event)
{
	open_packet(out);

	/* A difference has no sign. */
	if (event->time < out->time) {
		put_number(out, PACKET_CLOCK_ID, ABSOLUTE_CLOCK);
		put_number(out, PACKET_TIME, event->time);
	} else {
		put_number(out, PACKET_TIME, event->time - out->time);
		out->time = event->time;
	}

	open_message(out, PACKET_EVENT);
	put_number(out, EVENT_TYPE, event->type);
	put_number(out, EVENT_TRACK, event->track);

	if (event->name_id)
		put_number(out, EVENT_NAME_ID, event->name_id);
	else if (event->name.len)
		put_text(out, EVENT_NAME, event->name);

	if (event->value.len) {
		open_message(out, EVENT_NOTE);
		put_number(out, NOTE_KEY, event->key);
		put_text(out, NOTE_TEXT, event->value);
	}

	close_packet(out);
}

static void open_ftrace(struct perfetto *out, int cpu, u64 time, int pid)
{
	open_packet(out);
	open_message(out, PACKET_FTRACE);
	put_number(out, BUNDLE_CPU, cpu);
	open_message(out, BUNDLE_FTRACE);
	put_number(out, FTRACE_TIME, time);
	put_number(out, FTRACE_PID, pid);
}

static void put_task(struct perfetto *out, enum field first, const struct perfetto_task *task)
{
	put_string(out, first, task->comm);
	put_number(out, first + 1, task->pid);
	put_number(out, first + 2, task->prio);
}

static unsigned int state_bits(char state)
{
	static const char letters[] = GRAPH_STATES;
	const char *letter = state ? strchr(letters, state) : NULL;

	return letter ? BIT(letter - letters) >> 1 : NO_STATE;
}

/* @state is one of GRAPH_STATES, or anything else if it is not known. */
void perfetto__switch(struct perfetto *out, int cpu, u64 time, const struct perfetto_task *prev,
		      char state, const struct perfetto_task *next)
{
	open_ftrace(out, cpu, time, prev->pid);
	open_message(out, FTRACE_SWITCH);
	put_task(out, SWITCH_PREV, prev);
	put_number(out, SWITCH_STATE, state_bits(state));
	put_task(out, SWITCH_NEXT, next);
	close_packet(out);
}

void perfetto__waking(struct perfetto *out, const struct graph_line *line, int waker,
		      const struct perfetto_task *woken)
{
	open_ftrace(out, line->cpu, line->time, waker);
	if (line->context != GRAPH_IN_TASK)
		put_number(out, FTRACE_FLAGS,
			   line->context == GRAPH_IN_HARDIRQ ? FLAG_HARDIRQ : FLAG_SOFTIRQ);

	open_message(out, FTRACE_WAKING);
	put_task(out, WAKING_TASK, woken);
	close_packet(out);
}

static void put_clock(struct perfetto *out, int id)
{
	open_message(out, CLOCKS_CLOCK);
	put_number(out, CLOCK_ID, id);
	put_number(out, CLOCK_TIME, 0);
	put_number(out, CLOCK_INCREMENTAL, id == DELTA_CLOCK);
	close_message(out);
}

/* Nothing is written until there is a run of packets, or a flush. */
struct perfetto *perfetto__new(void)
{
	static const char * const keys[PERFETTO_NR_KEYS] = {
		[PERFETTO_ARGS]		= "args",
		[PERFETTO_RET]		= "ret",
		[PERFETTO_ENTRY]	= "entry",
		[PERFETTO_RETURN]	= "return",
		[PERFETTO_TEXT]		= "text",
	};
	struct perfetto *out = zalloc(sizeof(*out));

	if (!out)
		return NULL;

	out->end = out->run;

	open_packet(out);
	put_number(out, PACKET_FLAGS, STATE_CLEARED);
	open_message(out, PACKET_DEFAULTS);
	put_number(out, DEFAULTS_CLOCK_ID, DELTA_CLOCK);
	close_message(out);
	open_message(out, PACKET_CLOCKS);
	put_clock(out, ABSOLUTE_CLOCK);
	put_clock(out, DELTA_CLOCK);
	close_packet(out);

	open_packet(out);
	open_message(out, PACKET_SYSTEM);
	open_message(out, SYSTEM_UTSNAME);
	put_string(out, UTSNAME_SYSNAME, "Linux");
	put_string(out, UTSNAME_RELEASE, STATES_SINCE);
	close_packet(out);

	open_packet(out);
	open_message(out, PACKET_INTERNED);
	for (int key = PERFETTO_ARGS; key < PERFETTO_NR_KEYS; key++)
		put_name(out, INTERNED_KEY, key, keys[key]);
	close_packet(out);

	return out;
}

void perfetto__delete(struct perfetto *out)
{
	free(out);
}
