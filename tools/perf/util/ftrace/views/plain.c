// SPDX-License-Identifier: GPL-2.0
/*
 * The graph itself, laid out as the kernel lays it out. There is a line for nearly
 * every event, so each is put together by hand: printf() would cost more than all
 * else that perf does with it.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "ftrace/views.h"

/* How many of a CPU's calls the kernel remembers, to leave their names off their returns. */
#define REMEMBERED	50
#define TASK_WIDTH	14
#define COMM_WIDTH	7
#define RULE		" ------------------------------------------\n"

/* What a CPU's lines so far have been. */
struct plain_cpu {
	int			pid;
	/* As the task column has it. */
	char			task[32];
	char			comm[16];
	size_t			comm_len;
	int			depth;
	const struct graph_func	*entered[REMEMBERED];
};

struct plain {
	struct graph_view	view;
	struct graph_style	style;
	int			cpu_width;
	bool			needs_header;
	struct plain_cpu	*cpus[GRAPH_MAX_CPUS];
	char			*end;
	/* The columns of three lines, for those that mark an interrupt. */
	char			text[1024 + 2 * GRAPH_MAX_DEPTH + GRAPH_MAX_LINE];
};

static inline void put(struct plain *plain, const char *str)
{
	plain->end = mempcpy(plain->end, str, strlen(str));
}

static void put_blanks(struct plain *plain, int count)
{
	if (count > 0)
		plain->end = (char *)memset(plain->end, ' ', count) + count;
}

static void put_text(struct plain *plain, struct graph_text text)
{
	text.len = min_t(size_t, text.len, GRAPH_MAX_LINE);
	graph_text__copy(text, plain->end, text.len + 1);
	plain->end += text.len;
}

static void put_number(struct plain *plain, u32 number, int width, char fill)
{
	char digits[10];
	int len = 0;

	do {
		digits[len++] = '0' + number % 10;
		number /= 10;
	} while (number);

	for (; width > len; width--)
		*plain->end++ = fill;
	while (len)
		*plain->end++ = digits[--len];
}

static void put_cpu(struct plain *plain, int cpu)
{
	put(plain, " ");
	put_number(plain, cpu, plain->cpu_width, ' ');
	put(plain, ") ");
}

static void put_columns(struct plain *plain, const struct graph_line *line)
{
	bool verbose = plain->style.verbose;

	if (verbose && (line->columns & GRAPH_TIME)) {
		u64 seconds = line->time / NSEC_PER_SEC;

		put_number(plain, seconds, 5, ' ');
		put(plain, ".");
		put_number(plain, (u32)(line->time - seconds * NSEC_PER_SEC) / 1000, 6, '0');
		put(plain, " |  ");
	}

	put_cpu(plain, line->cpu);

	if (verbose && (line->columns & GRAPH_TASK)) {
		put(plain, plain->cpus[line->cpu]->task);
		put(plain, " | ");
	}

	if (verbose && line->flags.len) {
		put(plain, " ");
		put_text(plain, line->flags);
		put(plain, " | ");
	}
}

/* Seven digits at most, unless there are more before the point. */
static void put_duration(struct plain *plain, s64 nsecs)
{
	const char *mark = " +!#*@$";
	char *start;

	if (nsecs < 0) {
		put(plain, "              |  ");
		return;
	}

	for (s64 limit = 10 * NSEC_PER_USEC; mark[1] && nsecs > limit; limit *= 10)
		mark++;

	*plain->end++ = *mark;
	*plain->end++ = ' ';
	start = plain->end;

	if (nsecs < (s64)NSEC_PER_SEC) {
		put_number(plain, (u32)nsecs / 1000, 0, 0);
		put(plain, ".");
		put_number(plain, (u32)nsecs % 1000, 3, '0');
		plain->end = min(plain->end, start + 8);
	} else {
		plain->end += sprintf(start, "%" PRIu64, (u64)nsecs / 1000);
	}

	put(plain, " us ");
	put_blanks(plain, start + 12 - plain->end);
	put(plain, "|  ");
}

static void put_arrow(struct plain *plain, const struct graph_line *line, const char *arrow)
{
	put_columns(plain, line);
	put(plain, "  ");
	put(plain, arrow);
	put(plain, " |\n");
}

static void name_task(struct plain_cpu *cpu, int pid, struct graph_text comm)
{
	char name[COMM_WIDTH + 1], both[24];
	int spare;

	cpu->pid = pid;
	cpu->comm_len = min(comm.len, sizeof(cpu->comm));
	if (comm.len)
		memcpy(cpu->comm, comm.str, cpu->comm_len);

	graph_text__copy(comm, name, sizeof(name));
	spare = max(TASK_WIDTH - scnprintf(both, sizeof(both), "%s-%d", name, pid), 0);
	scnprintf(cpu->task, sizeof(cpu->task), "%*s%s%*s", spare / 2, "", both,
		  spare - spare / 2, "");
}

/* Start a line of the task @pid, which is negative if unknown. Returns NULL for want of memory. */
static struct plain_cpu *start_line(struct plain *plain, int nr, int pid, struct graph_text comm)
{
	struct plain_cpu *cpu = plain->cpus[nr];
	bool switched = cpu && cpu->pid >= 0 && pid >= 0 && cpu->pid != pid;

	plain->end = plain->text;
	if (plain->needs_header)
		put(plain, "# tracer: function_graph\n#\n");
	plain->needs_header = false;

	if (!cpu) {
		cpu = zalloc(sizeof(*cpu));
		if (!cpu)
			return NULL;

		cpu->pid = -1;
		plain->cpus[nr] = cpu;
	}

	if (switched) {
		put(plain, RULE);
		put_cpu(plain, nr);
		put(plain, cpu->task);
		put(plain, " => ");
	}

	if (pid >= 0 && (pid != cpu->pid || comm.len != cpu->comm_len ||
			 (comm.len && memcmp(comm.str, cpu->comm, comm.len))))
		name_task(cpu, pid, comm);

	if (switched) {
		put(plain, cpu->task);
		put(plain, "\n" RULE "\n");
	}

	return cpu;
}

static int end_line(struct plain *plain)
{
	fwrite_unlocked(plain->text, plain->end - plain->text, 1, stdout);
	return 0;
}

static int print_call(struct plain *plain, struct graph_task *task, struct graph_call *call,
		      const struct graph_line *line)
{
	struct graph_text comm = { task->comm, strlen(task->comm) };
	bool entry = line->kind == GRAPH_ENTRY, bare = true;
	struct plain_cpu *cpu;

	if (!call->func->shown)
		return 0;

	cpu = start_line(plain, line->cpu, task->pid, comm);
	if (!cpu)
		return -ENOMEM;

	cpu->depth = entry ? line->depth : line->depth - 1;
	if (line->depth < REMEMBERED) {
		bare = cpu->entered[line->depth] == call->func;
		cpu->entered[line->depth] = entry ? call->func : NULL;
	}

	if (line->irq_entry && line->kind != GRAPH_RETURN)
		put_arrow(plain, line, "==========>");

	put_columns(plain, line);
	put_duration(plain, line->duration);
	put_blanks(plain, 2 * line->depth);

	if (line->kind == GRAPH_RETURN && bare && !plain->style.tail && !line->result.present) {
		put(plain, "}");
	} else if (line->body.len) {
		put_text(plain, line->body);
	} else {
		put(plain, call->func->name);
		put(plain, "() {");
	}

	put(plain, "\n");
	if (line->irq_entry && !entry)
		put_arrow(plain, line, "<==========");

	return end_line(plain);
}

static int plain__enter(struct graph_view *view, struct graph_task *task, struct graph_call *call,
			const struct graph_line *line)
{
	if (line->kind != GRAPH_ENTRY)
		return 0;

	return print_call(container_of(view, struct plain, view), task, call, line);
}

static int plain__leave(struct graph_view *view, struct graph_task *task, struct graph_call *call,
			const struct graph_line *line)
{
	return print_call(container_of(view, struct plain, view), task, call, line);
}

static bool is_schedulers(const struct graph_line *line)
{
	return line->kind == GRAPH_SCHED_SWITCH ||
	       (line->name.len == strlen("sched_waking") &&
		!memcmp(line->name.str, "sched_waking", line->name.len));
}

static int plain__event(struct graph_view *view, const struct graph_line *line)
{
	struct plain *plain = container_of(view, struct plain, view);
	struct plain_cpu *cpu;

	if (line->kind == GRAPH_LOST) {
		if (line->lost)
			printf("CPU:%d [LOST %" PRIu64 " EVENTS]\n", line->cpu, line->lost);
		else
			printf("CPU:%d [LOST EVENTS]\n", line->cpu);
		return 0;
	}

	/* Whoever reads a verbose graph in again has to know which tasks have exited. */
	if (plain->style.no_sched && is_schedulers(line) && !(line->dead && plain->style.verbose))
		return 0;

	cpu = start_line(plain, line->cpu, line->columns & GRAPH_TASK ? line->pid : -1, line->comm);
	if (!cpu)
		return -ENOMEM;

	put_columns(plain, line);
	put_duration(plain, -1);
	if (line->func)
		put_blanks(plain, 2 * line->depth);
	else if (cpu->depth > 0)
		put_blanks(plain, 2 * (cpu->depth + 1));
	put(plain, "/* ");
	put_text(plain, line->body);
	put(plain, " */\n");

	return end_line(plain);
}

static void plain__delete(struct graph_view *view)
{
	struct plain *plain = container_of(view, struct plain, view);

	for (int i = 0; i < GRAPH_MAX_CPUS; i++)
		free(plain->cpus[i]);

	free(plain);
}

/* @nr_cpus sets the width of a column. With @header, the first line says what the text is. */
struct graph_view *graph_plain__new(const struct graph_style *style, int nr_cpus, bool header)
{
	struct plain *plain = zalloc(sizeof(*plain));

	if (!plain)
		return NULL;

	plain->view = (struct graph_view){
		.needs_body	= true,
		.prints_running	= true,
		.enter		= plain__enter,
		.leave		= plain__leave,
		.event		= plain__event,
		.delete		= plain__delete,
	};
	plain->style = *style;
	plain->cpu_width = snprintf(NULL, 0, "%d", max(nr_cpus - 1, 0));
	plain->needs_header = header;

	return &plain->view;
}
