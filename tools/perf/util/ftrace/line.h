/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_PARSE_H
#define __PERF_FTRACE_PARSE_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/bits.h>
#include <linux/types.h>

struct graph_func;
struct graph_task;

#define GRAPH_MAX_CPUS	8192
#define GRAPH_MAX_DEPTH	1024
/* The kernel prints no longer a line. */
#define GRAPH_MAX_LINE	8192
/* A symbol, and the module that it is in. */
#define GRAPH_MAX_NAME	600

/* As the kernel has them. */
#define GRAPH_TOO_DEEP_TEXT	"LOST: a call too deep for the shadow stack"
#define GRAPH_LOST_IN_ALL_TEXT	"# events lost: "
#define GRAPH_END_TEXT		"# traced until: "
#define GRAPH_SOME_CPUS_TEXT	"# only some CPUs were traced"
/* This one is perf's own. */
#define GRAPH_USER_TOO_DEEP_TEXT "LOST: a user call too deep for a return probe"

/* The letters for sched_switch's prev_state: for no bit, and then for each. '+' is "R+". */
#define GRAPH_STATES		"RSDTtXZPI+"

enum graph_line_kind {
	GRAPH_UNKNOWN,		/* not from a trace, or damaged */
	GRAPH_IGNORED,		/* from a trace, but of no use here */
	GRAPH_HEADER,		/* "# tracer: name" */
	GRAPH_ENTRY,		/* "name() {" */
	GRAPH_LEAF,		/* "name();" */
	GRAPH_RETURN,		/* "}", with or without a name */
	GRAPH_INTERRUPT,	/* "==========>" */
	GRAPH_NEW_TASK,		/* "prev-1 => next-2": the CPU's lines are now another task's */
	GRAPH_SCHED_SWITCH,	/* that event */
	GRAPH_EVENT,		/* any other event, or a marker */
	GRAPH_LOST,		/* the buffer overflowed here */
	GRAPH_LOST_IN_ALL,	/* "# events lost: n", which includes those of the last kind */
	GRAPH_CONSOLE_LOST,	/* the console left out lines, which may be the trace's */
	GRAPH_TOO_DEEP,		/* a call did not fit on the shadow stack */
	GRAPH_USER_TOO_DEEP,	/* a task had as many return probes pending as it may */
	GRAPH_PROBE_MISSED,	/* a kretprobe missed a call */
	GRAPH_STILL_RUNNING,	/* from graph_keep_slow: the task's call has not returned */
	GRAPH_STRING,		/* from funcgraph-strings: one of the @args of the call of @name */
	GRAPH_END,		/* "# traced until: time" */
	GRAPH_SOME_CPUS,	/* "# only some CPUs were traced" */
};

/* Every column depends on an option. */
enum graph_column {
	GRAPH_TIME	= BIT(0),
	GRAPH_CPU	= BIT(1),
	GRAPH_TASK	= BIT(2),
	GRAPH_FLAGS	= BIT(3),
	GRAPH_DURATION	= BIT(4),
	/* The time is not cut to microseconds. */
	GRAPH_EXACT_TIME = BIT(5),
};

/* What the text of a line is to have, where it is perf that makes it. */
struct graph_style {
	bool		retval;
	bool		retval_hex;
	/* The time, the task and the flags. */
	bool		verbose;
	/* Every return names its function. */
	bool		tail;
	bool		no_irqs;
	/* The scheduler's events were traced for perf's own ends. */
	bool		no_sched;
	/* The kernel moved the start of each call on by the time that it slept. */
	bool		no_sleep_time;
};

enum graph_context {
	GRAPH_IN_TASK,
	GRAPH_IN_SOFTIRQ,
	GRAPH_IN_HARDIRQ,
};

/* The events that say that a task can run again. */
enum graph_wake {
	GRAPH_NO_WAKE,
	GRAPH_WAKING,
	GRAPH_WAKEUP,
	GRAPH_WAKEUP_NEW,
};

/* Part of a line. It is not terminated. */
struct graph_text {
	const char	*str;
	size_t		len;
};

struct graph_result {
	bool		present;
	/* The text is the kernel's, and not trace-cmd's. */
	bool		by_kernel;
	/* The kernel prints in hex only what it does not take for an error, unless told to. */
	bool		kernel_hex;
	/* The error number that it looks like, or zero. */
	int		error;
};

/* Times are in nanoseconds. */
struct graph_line {
	enum graph_line_kind	kind;
	unsigned int		columns;
	u64			time;
	int			cpu;
	int			pid;
	struct graph_text	comm;
	/* If not NULL, where the model may leave the task for the reader's next line of it. */
	struct graph_task	**known_task;
	struct graph_text	flags;
	enum graph_context	context;
	s64			duration;
	/* Of a GRAPH_LEAF that has GRAPH_EXACT_TIME, when its return was recorded. */
	u64			return_time;
	int			depth;
	/* The function is the first that an interrupt calls, as GRAPH_INTERRUPT would say. */
	bool			irq_entry;

	/*
	 * All that follows the indentation, if the line is drawn that way, and its parts.
	 * Of an event, it is the text in the comment.
	 */
	struct graph_text	body;
	struct graph_text	name;
	/* That of @name, from a reader that has looked it up. An event with one has a @depth. */
	struct graph_func	*func;
	struct graph_text	args;
	struct graph_result	result;

	/* For the two kinds of switch, in which @pid and @comm are the task that leaves. */
	int			next_pid;
	struct graph_text	next_comm;
	bool			preempted;
	bool			dead;
	/* For GRAPH_SCHED_SWITCH: one of GRAPH_STATES, and a name that is never cut short. */
	char			state;
	s16			prio;
	s16			next_prio;
	struct graph_text	prev_comm;
	/* For a GRAPH_EVENT. The task that it wakes is @next_pid and @next_comm. */
	enum graph_wake		wake;

	/* For GRAPH_STILL_RUNNING: the last part of @duration, in which it made no event. */
	s64			quiet;

	/* Zero if the trace does not say how many. */
	u64			lost;
};

enum graph_wake graph_line__wake(struct graph_text event);
void graph_line__parse(struct graph_line *line, const char *str);
enum graph_line_kind graph_line__parse_message(struct graph_line *line, const char *str);

#endif /* __PERF_FTRACE_PARSE_H */
