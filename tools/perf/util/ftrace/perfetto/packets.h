/* SPDX-License-Identifier: GPL-2.0 */
/* Write a trace in Perfetto's format to stdout. Times are in nanoseconds. */
#ifndef __PERF_FTRACE_PERFETTO_PACKETS_H
#define __PERF_FTRACE_PERFETTO_PACKETS_H

#include "ftrace/line.h"

struct perfetto;

enum perfetto_type {
	PERFETTO_BEGIN = 1,
	PERFETTO_END,
	PERFETTO_INSTANT,
};

/* What a slice can have said of it. */
enum perfetto_key {
	PERFETTO_ARGS = 1,
	PERFETTO_RET,
	PERFETTO_ENTRY,
	PERFETTO_RETURN,
	PERFETTO_TEXT,
	PERFETTO_NR_KEYS,
};

/* Events may come in any order. Those of a track that have the same time keep theirs. */
struct perfetto_event {
	enum perfetto_type	type;
	u64			time;
	u32			track;
	/* From perfetto__intern(). If it is zero, @name is used. */
	u32			name_id;
	struct graph_text	name;
	/* Left out if @value is empty. */
	enum perfetto_key	key;
	struct graph_text	value;
};

struct perfetto_task {
	int			pid;
	int			prio;
	char			comm[17];
};

struct perfetto *perfetto__new(void);
u32 perfetto__intern(struct perfetto *out, const char *name);
u32 perfetto__new_track(struct perfetto *out);
void perfetto__describe_track(struct perfetto *out, u32 track, const char *name);
void perfetto__describe_thread(struct perfetto *out, u32 track, int tgid, int pid,
			       const char *name);
void perfetto__describe_process(struct perfetto *out, u32 track, int tgid, const char *name);
void perfetto__event(struct perfetto *out, const struct perfetto_event *event);
void perfetto__switch(struct perfetto *out, int cpu, u64 time, const struct perfetto_task *prev,
		      char state, const struct perfetto_task *next);
void perfetto__waking(struct perfetto *out, const struct graph_line *line, int waker,
		      const struct perfetto_task *woken);
void perfetto__flush(struct perfetto *out);
void perfetto__delete(struct perfetto *out);

#endif /* __PERF_FTRACE_PERFETTO_PACKETS_H */
