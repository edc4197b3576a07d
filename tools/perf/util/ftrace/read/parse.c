// SPDX-License-Identifier: GPL-2.0
/*
 * One line of the function graph tracer's text. The kernel prints
 *
 *   TIME |  CPU) COMM-PID | FLAGS | DURATION |  BODY
 *
 * with any of the columns left out, and a console or a terminal program may
 * have put something in front. trace-cmd prints
 *
 *   COMM-PID [CPU] FLAGS TIME: EVENT: DURATION |  BODY
 *
 * A function that takes a "const char **" moves it past what it has
 * recognized, and leaves it alone if it returns false.
 */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <linux/ctype.h>
#include <linux/err.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/time64.h>

#include "ftrace/line.h"

/* How far into a line the kernel's text may start. */
#define MAX_PREFIX	160
/* The kernel cuts a task's name to this. */
#define MAX_COMM	7
/* With these, no sum or difference of a few overflows. */
#define MAX_SECONDS	4000000000ULL
#define MAX_USECS	1000000000000ULL
#define MAX_EVENTS	1000000000000ULL

static const char *skip_blanks(const char *p)
{
	while (*p == ' ')
		p++;
	return p;
}

static bool take(const char **p, const char *word)
{
	const char *s = *p;

	while (*word) {
		if (*s++ != *word++)
			return false;
	}

	*p = s;
	return true;
}

static bool take_number(const char **p, u64 max, u64 *value)
{
	const char *s = *p;
	u64 n = 0;

	if (!isdigit(*s))
		return false;

	for (; isdigit(*s); s++) {
		if (__builtin_mul_overflow(n, 10, &n) || __builtin_add_overflow(n, *s - '0', &n))
			return false;
	}

	if (n > max)
		return false;

	*value = n;
	*p = s;
	return true;
}

static bool take_int(const char **p, int max, int *value)
{
	u64 n;

	if (!take_number(p, max, &n))
		return false;

	*value = n;
	return true;
}

/* A decimal number of at most @max, times @unit. */
static bool take_decimal(const char **p, u64 max, u32 unit, u64 *value)
{
	if (!take_number(p, max, value))
		return false;

	*value *= unit;
	if (take(p, ".")) {
		for (; isdigit(**p); (*p)++) {
			unit /= 10;
			*value += (**p - '0') * unit;
		}
	}

	return true;
}

static struct graph_text text(const char *start, const char *end)
{
	return (struct graph_text){ start, end - start };
}

/* The number at the end of the text, which it is cut from with its @separator. */
static bool cut_pid(struct graph_text *task, char separator, int *pid)
{
	const char *p = task->str + task->len;

	while (p > task->str && p[-1] == ' ')
		p--;
	while (p > task->str && isdigit(p[-1]))
		p--;
	if (p == task->str || p[-1] != separator)
		return false;

	task->len = p - 1 - task->str;
	return take_int(&p, INT_MAX, pid);
}

static bool take_time(const char **p, struct graph_line *line)
{
	const char *s = skip_blanks(*p);
	u64 time;

	if (!take_decimal(&s, MAX_SECONDS, NSEC_PER_SEC, &time) || !take(&s, " |  "))
		return false;

	line->time = time;
	*p = s;
	return true;
}

static bool take_cpu(const char **p, struct graph_line *line)
{
	const char *s = skip_blanks(*p);
	u64 usecs;
	int cpu;

	/* The latency tracers put the time since their start in front. */
	if (take_number(&s, MAX_USECS, &usecs) && take(&s, " us |  "))
		s = skip_blanks(s);
	else
		s = skip_blanks(*p);

	if (!take_int(&s, GRAPH_MAX_CPUS - 1, &cpu) || !take(&s, ") "))
		return false;

	line->cpu = cpu;
	*p = s;
	return true;
}

static bool take_task(const char **p, struct graph_line *line)
{
	const char *comm = skip_blanks(*p);

	/* A name can hold anything, so the last dash that fits is the one. */
	for (int len = strnlen(comm, MAX_COMM); len >= 0; len--) {
		const char *s = comm + len;

		if (!take(&s, "-") || !take_int(&s, INT_MAX, &line->pid))
			continue;

		s = skip_blanks(s);
		if (take(&s, "| ")) {
			line->comm = text(comm, comm + len);
			*p = s;
			return true;
		}
	}

	return false;
}

/* What latency-format adds, such as "dNh2.", or with the PREEMPT_RT patches "dNLh21.". */
static bool take_flags(const char **p, struct graph_line *line)
{
	const char *s = skip_blanks(*p);
	int len = 0;
	char context;

	if (!*s || !strchr(".dDbX", *s))
		return false;

	while (s[len] == '.' || isalnum(s[len]))
		len++;
	if (len < 4 || len > 7 || s[len] != ' ')
		return false;

	/* Those patches put the flag for lazy preemption in front of it. */
	context = len > 5 && strchr(".L", s[2]) ? s[3] : s[2];
	if (context == 's')
		line->context = GRAPH_IN_SOFTIRQ;
	else if (strchr("hHzZ", context))
		line->context = GRAPH_IN_HARDIRQ;

	line->flags = text(s, s + len);
	*p = s + len;
	return true;
}

static bool take_flags_column(const char **p, struct graph_line *line)
{
	const char *s = *p;

	if (!take_flags(&s, line) || !take(&s, " | ")) {
		line->context = GRAPH_IN_TASK;
		return false;
	}

	*p = s;
	return true;
}

/* The column is blank on an entry, and the duration is then negative. */
static bool take_duration(const char **p, struct graph_line *line)
{
	const char *s = skip_blanks(*p);
	u64 nsecs;

	if (take(&s, "|  ")) {
		*p = s;
		return true;
	}

	if (*s && s[1] == ' ' && strchr("+!#*@$", *s))
		s = skip_blanks(s + 1);
	if (!take_decimal(&s, MAX_USECS, NSEC_PER_USEC, &nsecs) || !take(&s, " us"))
		return false;

	s = skip_blanks(s);
	if (!take(&s, "|  "))
		return false;

	line->duration = nsecs;
	*p = s;
	return true;
}

static bool is_name_char(char c)
{
	return (isascii(c) && isalnum(c)) || c == '_' || c == '.' || c == '$';
}

/* "function", "function [module]" or "function [file]". An unknown one is an address. */
static bool take_name(const char **p, struct graph_line *line)
{
	const char *s = *p;

	while (is_name_char(*s))
		s++;
	if (s == *p)
		return false;

	if (take(&s, " [")) {
		while (is_name_char(*s) || *s == '-' || *s == '+')
			s++;
		if (!take(&s, "]"))
			return false;
	}

	if (s - *p > GRAPH_MAX_NAME)
		return false;

	line->name = text(*p, s);
	*p = s;
	return true;
}

static bool take_hex(const char **p, u64 *value)
{
	const char *s = *p;
	int digits;

	if (!take(&s, "0x"))
		return false;

	*value = 0;
	for (digits = 0; digits < 16 && isxdigit(*s); digits++, s++)
		*value = *value << 4 | (isdigit(*s) ? *s - '0' : tolower(*s) - 'a' + 10);

	*p = s;
	return true;
}

/*
 * A result is "ret=N" in the kernel's comment, or "= N" before Linux 6.13, and
 * "(ret=N)" from trace-cmd. It is "?" if the kernel could not tell.
 */
static void parse_result(const char *trailer, struct graph_result *result)
{
	const char *p = strchr(trailer, '=');
	bool hex = false, negative = false;
	u64 value;

	if (!p)
		return;

	p = skip_blanks(p + 1);
	if (take(&p, "?")) {
		value = 0;
	} else if (take_hex(&p, &value)) {
		hex = true;
	} else {
		negative = take(&p, "-");
		if (!take_number(&p, ULLONG_MAX, &value))
			return;
		if (negative)
			value = -value;
	}

	/* Or else the line was cut short, perhaps in the number. */
	if (*p != ' ' && *p != ')')
		return;

	result->present = true;
	result->by_kernel = *p == ' ';
	result->kernel_hex = hex && *p == ' ';

	/* The kernel prints an error with its sign, unless in hex. */
	if (*p == ' ' && !hex && !negative)
		return;

	/* An int in a wider register, or a long from a 32-bit machine. */
	if (value <= UINT_MAX && value > INT_MAX)
		value |= ~(u64)UINT_MAX;
	if (-value <= MAX_ERRNO)
		result->error = -value;
}

static enum graph_line_kind parse_return(const char *p, struct graph_line *line)
{
	if (take(&p, " /* ")) {
		if (!take_name(&p, line) || !strstr(p, " */"))
			return GRAPH_UNKNOWN;
	} else if (*p && !strstarts(p, " (")) {
		return GRAPH_UNKNOWN;
	}

	parse_result(p, &line->result);
	return GRAPH_RETURN;
}

static enum graph_line_kind parse_call(const char *p, struct graph_line *line)
{
	const char *args;

	if (!take_name(&p, line) || !take(&p, "("))
		return GRAPH_UNKNOWN;

	/* An argument may be "(struct)[0x1:0x2]". */
	for (args = p; (p = strchr(p, ')')); ) {
		line->args = text(args, p++);
		if (take(&p, " {"))
			return GRAPH_ENTRY;
		if (take(&p, ";")) {
			parse_result(p, &line->result);
			return GRAPH_LEAF;
		}
	}

	return GRAPH_UNKNOWN;
}

static const char *find_last(const char *str, const char *word)
{
	const char *last = NULL;

	for (; (str = strstr(str, word)); str++)
		last = str;

	return last;
}

static void set_state(struct graph_line *line, const char *state)
{
	line->preempted = *state == 'R';
	line->dead = *state == 'X' || *state == 'Z' || *state == 'x';

	/* trace-cmd's plugin has the letters of old kernels. */
	line->state = strstarts(state, "R+") ? '+' : *state == 'W' ? 'I' :
		      *state == 'x' ? 'X' : *state;
}

/* What is between the first @key after @start, and @end. It is empty if there is none. */
static struct graph_text value_before(const char *start, const char *key, const char *end)
{
	const char *found = end > start ? memmem(start, end - start, key, strlen(key)) : NULL;

	return text(found ? found + strlen(key) : end, end);
}

/* The number that follows the next @mark. */
static s16 prio_after(const char *p, char mark)
{
	p = strchr(p, mark);

	return p ? strtol(p + 1, NULL, 10) : 0;
}

/* "... prev_pid=1 prev_prio=120 prev_state=R+ ==> next_comm=b next_pid=2 ..." */
static bool parse_switch_fields(const char *fields, struct graph_line *line)
{
	const char *state = strstr(fields, " prev_state=");
	const char *next = find_last(fields, " next_pid=");
	struct graph_text prev;

	/* A task's name is too short to hold one of these and a field before it. */
	while (state && (state - fields < 10 || !memmem(fields, state - fields, " prev_prio=", 11)))
		state = strstr(state + 1, " prev_state=");
	if (!state || !next)
		return false;

	prev = text(fields, memrchr(fields, ' ', state - fields));
	set_state(line, state + strlen(" prev_state="));
	line->prio = prio_after(prev.str + prev.len, '=');
	line->next_comm = value_before(state, "next_comm=", next);
	next += strlen(" next_pid=");
	line->next_prio = prio_after(next, '=');

	if (!cut_pid(&prev, '=', &line->pid))
		return false;

	line->prev_comm = value_before(fields, "prev_comm=",
				       memrchr(fields, ' ', prev.len) ?: fields);
	return take_int(&next, INT_MAX, &line->next_pid);
}

/* "a:1 [120] R ==> b:2 [120]", from trace-cmd's plugin. */
static bool parse_switch_plugin(const char *fields, struct graph_line *line)
{
	const char *arrow = strstr(fields, " ==> ");
	const char *prev_prio = arrow ? memrchr(fields, '[', arrow - fields) : NULL;
	const char *next_prio = arrow ? strrchr(arrow, '[') : NULL;
	struct graph_text prev, next;

	if (!prev_prio || !next_prio)
		return false;

	prev = text(fields, prev_prio);
	next = text(arrow, next_prio);
	set_state(line, prev_prio + strspn(prev_prio, "[-0123456789] "));
	line->prio = prio_after(prev_prio, '[');
	line->next_prio = prio_after(next_prio, '[');

	if (!cut_pid(&prev, ':', &line->pid) || !cut_pid(&next, ':', &line->next_pid))
		return false;

	line->prev_comm = text(skip_blanks(fields), prev.str + prev.len);
	line->next_comm = value_before(arrow, " ==> ", next.str + next.len);
	return true;
}

enum graph_wake graph_line__wake(struct graph_text event)
{
	static const char * const names[] = {
		[GRAPH_WAKING]		= "sched_waking",
		[GRAPH_WAKEUP]		= "sched_wakeup",
		[GRAPH_WAKEUP_NEW]	= "sched_wakeup_new",
	};

	for (size_t i = GRAPH_WAKING; i < ARRAY_SIZE(names); i++) {
		if (event.len == strlen(names[i]) && !memcmp(event.str, names[i], event.len))
			return i;
	}

	return GRAPH_NO_WAKE;
}

/* "comm=a pid=1 prio=120 ...", or from trace-cmd's plugin "a:1 [120] ...". */
static bool parse_woken(const char *fields, struct graph_line *line)
{
	const char *pid = find_last(fields, " pid=");
	const char *prio = strrchr(fields, '[');

	if (pid && strstr(pid, " prio=")) {
		line->next_comm = value_before(fields, "comm=", pid);
		pid += strlen(" pid=");
		return take_int(&pid, INT_MAX, &line->next_pid);
	}

	if (!prio)
		return false;

	line->next_comm = text(skip_blanks(fields), prio);
	return cut_pid(&line->next_comm, ':', &line->next_pid);
}

/* function(argument="text"), with "..." after a text that the kernel has cut. */
static enum graph_line_kind parse_string(const char *p, struct graph_line *line)
{
	const char *name = p, *arg;

	while (is_name_char(*p))
		p++;
	if (!take(&p, "("))
		return GRAPH_EVENT;

	for (arg = p; is_name_char(*p); )
		p++;
	if (!take(&p, "=\""))
		return GRAPH_EVENT;

	while (*p && *p != '"')
		p += *p == '\\' && p[1] ? 2 : 1;
	if (!take(&p, "\")") && !take(&p, "\"...)"))
		return GRAPH_EVENT;

	line->name = text(name, arg - 1);
	line->args = text(arg, p - 1);
	return GRAPH_STRING;
}

/* What the tracer has to say of itself. */
enum graph_line_kind graph_line__parse_message(struct graph_line *line, const char *p)
{
	u64 total, quiet;

	if (take(&p, "string: "))
		return parse_string(p, line);
	if (take(&p, GRAPH_TOO_DEEP_TEXT))
		return GRAPH_TOO_DEEP;
	if (take(&p, GRAPH_USER_TOO_DEEP_TEXT))
		return GRAPH_USER_TOO_DEEP;
	if (take(&p, "LOST: a return, as ")) {
		line->lost = !strstr(p, "(not every miss is marked");
		return GRAPH_PROBE_MISSED;
	}
	if (!take(&p, "still running: total_ns="))
		return GRAPH_EVENT;

	if (!take_number(&p, MAX_USECS * NSEC_PER_USEC, &total) ||
	    !take(&p, " since_last_event_ns=") || !take_number(&p, total, &quiet))
		return GRAPH_UNKNOWN;

	line->duration = total;
	line->quiet = quiet;
	return GRAPH_STILL_RUNNING;
}

static enum graph_line_kind parse_event(const char *p, struct graph_line *line)
{
	const char *colon, *end = p + strlen(p);

	/* trace-cmd has "print: function: " in front of a marker. */
	if (take(&p, "print:") && strstr(p, ": "))
		p = strstr(p, ": ") + 2;

	if (end - p >= 3 && !strcmp(end - 3, " */"))
		end -= 3;
	line->body = text(p, end);

	for (colon = p; is_name_char(*colon); )
		colon++;
	if (*colon == ':')
		line->name = text(p, colon);

	line->wake = graph_line__wake(line->name);
	if (line->wake && !parse_woken(colon + 1, line))
		line->wake = GRAPH_NO_WAKE;

	if (!take(&p, "sched_switch:"))
		return graph_line__parse_message(line, p);

	if (parse_switch_fields(p, line) || parse_switch_plugin(p, line))
		return GRAPH_SCHED_SWITCH;

	return GRAPH_UNKNOWN;
}

static enum graph_line_kind parse_body(const char *indent, struct graph_line *line)
{
	const char *p = skip_blanks(indent);
	enum graph_line_kind kind;

	if (p - indent > 2 * GRAPH_MAX_DEPTH)
		return GRAPH_UNKNOWN;

	line->depth = (p - indent) / 2;
	line->body.str = p;

	if (take(&p, "/* "))
		return parse_event(p, line);
	if (take(&p, "==========>"))
		return GRAPH_INTERRUPT;
	if (take(&p, "<=========="))
		return GRAPH_IGNORED;

	kind = take(&p, "}") ? parse_return(p, line) : parse_call(p, line);
	if (kind == GRAPH_UNKNOWN)
		return kind;

	if (kind == GRAPH_ENTRY ? line->duration >= 0 :
	    line->duration < 0 && (line->columns & GRAPH_DURATION))
		return GRAPH_UNKNOWN;

	line->body.len = strlen(line->body.str);
	return kind;
}

static enum graph_line_kind parse_new_task(const char *p, struct graph_line *line)
{
	const char *arrow = strstr(p, " => ");

	if (!arrow || skip_blanks(p) > arrow)
		return GRAPH_UNKNOWN;

	line->comm = text(skip_blanks(p), arrow);
	p = skip_blanks(arrow + strlen(" => "));
	line->next_comm = text(p, p + strlen(p));

	if (!cut_pid(&line->comm, '-', &line->pid) ||
	    !cut_pid(&line->next_comm, '-', &line->next_pid))
		return GRAPH_UNKNOWN;

	return GRAPH_NEW_TASK;
}

static void reset_line(struct graph_line *line)
{
	*line = (struct graph_line){ .duration = -1 };
}

/* @bare says whether a line may have no column at all. */
static enum graph_line_kind parse_kernel(const char *p, struct graph_line *line, bool bare)
{
	enum graph_line_kind kind;

	reset_line(line);

	if (take_time(&p, line))
		line->columns |= GRAPH_TIME;
	if (take_cpu(&p, line))
		line->columns |= GRAPH_CPU;
	if (take_task(&p, line))
		line->columns |= GRAPH_TASK;
	if (take_flags_column(&p, line))
		line->columns |= GRAPH_FLAGS;
	if (take_duration(&p, line))
		line->columns |= GRAPH_DURATION;

	if (!line->columns && !bare)
		return GRAPH_UNKNOWN;

	kind = parse_body(p, line);
	if (kind == GRAPH_UNKNOWN && line->columns == GRAPH_CPU)
		return parse_new_task(p, line);

	return kind;
}

/* "PID [CPU] FLAGS TIME: ", or with -l "PID CPUFLAGS TIME: ". */
static bool take_trace_cmd_columns(const char **p, struct graph_line *line)
{
	const char *s = *p, *time;
	bool bracket;

	reset_line(line);

	if (!take_int(&s, INT_MAX, &line->pid) || *s != ' ')
		return false;

	s = skip_blanks(s);
	bracket = take(&s, "[");
	if (!take_int(&s, GRAPH_MAX_CPUS - 1, &line->cpu) || (bracket && !take(&s, "]")))
		return false;

	line->columns = GRAPH_CPU | GRAPH_TASK;
	if (take_flags(&s, line))
		line->columns |= GRAPH_FLAGS;

	/* A clock that is only a counter has no decimal point. */
	time = skip_blanks(s);
	s = time + strspn(time, "0123456789");
	if (*s == '.') {
		s = time;
		if (!take_decimal(&s, MAX_SECONDS, NSEC_PER_SEC, &line->time))
			return false;
		line->columns |= GRAPH_TIME;
	}

	if (s == time || !take(&s, ": "))
		return false;

	*p = skip_blanks(s);
	return true;
}

/* "--> name (depth) <- caller": trace-cmd 3.3 does not draw an entry with funcgraph-retaddr. */
static enum graph_line_kind parse_raw_entry(const char *p, struct graph_line *line)
{
	if (!take_name(&p, line) || !take(&p, " (") ||
	    !take_int(&p, GRAPH_MAX_DEPTH, &line->depth) || !take(&p, ")"))
		return GRAPH_UNKNOWN;

	return GRAPH_ENTRY;
}

static enum graph_line_kind parse_trace_cmd(const char *str, struct graph_line *line)
{
	const char *p, *dash, *comm, *comment = strstr(str, "/* ");

	for (dash = str; (dash = strchr(dash, '-')) && dash - str < MAX_PREFIX; dash++) {
		/* Any program can put what looks like a line in a comment, as a file's name. */
		if (comment && dash > comment)
			break;

		p = dash + 1;
		if (!take_trace_cmd_columns(&p, line))
			continue;

		/* The name has a column of 16, before which there may be an instance's. */
		comm = skip_blanks(dash - (dash - str < 16 ? dash - str : 16));
		line->comm = text(comm, dash);
		line->columns |= GRAPH_DURATION;

		if (!take(&p, "funcgraph_entry:") && !take(&p, "funcgraph_exit:") &&
		    !take(&p, "fgraph_retaddr_entry:"))
			return parse_event(p, line);

		p = skip_blanks(p);
		if (take(&p, "--> "))
			return parse_raw_entry(p, line);

		return take_duration(&p, line) ? parse_body(p, line) : GRAPH_UNKNOWN;
	}

	return GRAPH_UNKNOWN;
}

/* "CPU:1 [LOST 5 EVENTS]", or from trace-cmd "CPU:1 [5 EVENTS DROPPED]". */
static bool parse_lost(const char *str, struct graph_line *line)
{
	const char *p = strstr(str, "CPU:");

	if (!p || !take(&p, "CPU:") || !take_int(&p, INT_MAX, &line->cpu) || !take(&p, " ["))
		return false;

	take(&p, "LOST ");
	take_number(&p, MAX_EVENTS, &line->lost);

	return strstarts(skip_blanks(p), "EVENTS");
}

/* Set @p to what follows @word, if that is anywhere in @str. */
static bool find(const char **p, const char *str, const char *word)
{
	*p = strstr(str, word);

	return *p && take(p, word);
}

/* latency-format's header has "#KEPT/WRITTEN", in a kernel that says it nowhere else too. */
static bool parse_lost_in_all(const char *str, struct graph_line *line)
{
	u64 kept, written;
	const char *p;

	if (find(&p, str, GRAPH_LOST_IN_ALL_TEXT))
		return take_number(&p, MAX_EVENTS, &line->lost);

	if (!find(&p, str, "# latency: ") || !find(&p, p, " us, #") ||
	    !take_number(&p, MAX_EVENTS, &kept) || !take(&p, "/") ||
	    !take_number(&p, MAX_EVENTS, &written))
		return false;

	line->lost = written - min(kept, written);
	return true;
}

static enum graph_line_kind parse_other(const char *str, struct graph_line *line)
{
	const char *p;

	reset_line(line);

	if (find(&p, str, "# tracer: ") && take_name(&p, line))
		return GRAPH_HEADER;
	if (parse_lost(str, line))
		return GRAPH_LOST;
	if (parse_lost_in_all(str, line))
		return GRAPH_LOST_IN_ALL;
	if (find(&p, str, GRAPH_END_TEXT) &&
	    take_decimal(&p, MAX_SECONDS, NSEC_PER_SEC, &line->time))
		return GRAPH_END;
	if (strstr(str, GRAPH_SOME_CPUS_TEXT))
		return GRAPH_SOME_CPUS;
	if (strstr(str, " printk messages dropped **"))
		return GRAPH_CONSOLE_LOST;

	/* What is left of a blank line, once a time stamp has been put in front. */
	p = str + strlen(str);
	if (p == str || p[-1] == ']')
		return GRAPH_IGNORED;

	if (*str == '#' || strstr(str, "] #") || strstr(str, "--------") ||
	    strstr(str, "(Overruns: ") || strstarts(str, "cpus="))
		return GRAPH_IGNORED;

	return GRAPH_UNKNOWN;
}

/* A prefix may have taken the place of the blank before the CPU's number. */
static bool starts_cpu(const char *p)
{
	return isdigit(*p) && !isalnum(p[-1]) && p[-1] != ' ' &&
	       strstarts(p + strspn(p, "0123456789"), ") ");
}

/* @str has no line ending or other space at its end. @line points into it. */
void graph_line__parse(struct graph_line *line, const char *str)
{
	enum graph_line_kind kind = parse_kernel(str, line, true);

	if (kind == GRAPH_UNKNOWN)
		kind = parse_trace_cmd(str, line);

	/* The earliest start that makes sense has the most columns. */
	for (int i = 1; kind == GRAPH_UNKNOWN && i < MAX_PREFIX && str[i - 1]; i++) {
		if (str[i] == ' ' && str[i - 1] != ' ' && str[i - 1] != '|')
			kind = parse_kernel(str + i + 1, line, str[i - 1] == ']');
		else if (starts_cpu(str + i))
			kind = parse_kernel(str + i, line, false);
	}

	if (kind == GRAPH_UNKNOWN)
		kind = parse_other(str, line);

	line->kind = kind;
}
