// SPDX-License-Identifier: GPL-2.0
/*
 * The kernel's report of an oops or a panic, as ARM and PowerPC print it. A line may
 * have anything in front of it, so it is known by words that it has somewhere.
 */
#include <stdlib.h>
#include <string.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "ftrace/calls.h"
#include "ftrace/read/oops.h"

#define PANIC	"Kernel panic - not syncing: "

static const char *find_any(const char *str, const char * const *words)
{
	const char *found = NULL;

	for (; *words && !found; words++)
		found = strstr(str, *words);

	return found;
}

/* The message, if it is one that comes just before an oops. Some also come without. */
const char *graph_oops__find_fault(const char *str)
{
	static const char * const words[] = {
		"BUG: Unable to handle ", "BUG: Kernel NULL pointer ", "Unable to handle kernel ",
		"Unhandled fault: ", "Unhandled prefetch abort: ", "kernel BUG at ", NULL
	};

	return find_any(str, words);
}

/* The message, if it is the one that begins an oops or a panic. A panic also ends with it. */
const char *graph_oops__find_cause(const char *str)
{
	static const char * const words[] = { "Internal error: ", "Oops: ", NULL };
	const char *cause = find_any(str, words);

	/* A driver may use those words too, but does not number the oops. */
	return cause && strstr(cause, " [#") ? cause : strstr(str, PANIC);
}

/* Is @cause only what became of the crash @oops? */
bool graph_oops__leads_to(const struct graph_oops *oops, const char *cause)
{
	if (!oops->begun || !strstarts(cause, PANIC))
		return false;
	if (oops->is_panic)
		return strstr(cause, " ]---");

	cause += strlen(PANIC);
	return strstarts(cause, "Fatal exception") || strstarts(cause, "Attempted to kill") ||
	       strstarts(cause, "Aiee, killing");
}

void graph_oops__set_cause(struct graph_oops *oops, const char *cause)
{
	const char *end = strstr(cause, " ]---") ?: cause + strlen(cause);

	graph_text__copy((struct graph_text){ cause, end - cause }, oops->cause,
			 sizeof(oops->cause));
}

/* "CPU: 1 UID: 0 PID: 57 Comm: sh Not tainted ...". Older kernels have no UID. */
static bool take_task(struct graph_oops *oops, const char *str)
{
	static const char * const ends[] = { " Kdump: ", " Not tainted", " Tainted: ", NULL };
	const char *cpu = strstr(str, "CPU: ");
	const char *pid = cpu ? strstr(cpu, " PID: ") : NULL;
	const char *comm = pid ? strstr(pid, " Comm: ") : NULL;
	const char *end;

	if (!comm)
		return false;

	/* This is another CPU's report, or a later one. */
	if (oops->has_task) {
		oops->part = OOPS_AT_END;
		return true;
	}

	if (sscanf(cpu, "CPU: %4d", &oops->cpu) != 1 || sscanf(pid, " PID: %9d", &oops->pid) != 1)
		return true;

	comm += strlen(" Comm: ");
	end = find_any(comm, ends) ?: comm + strlen(comm);
	graph_text__copy((struct graph_text){ comm, end - comm }, oops->comm, sizeof(oops->comm));
	oops->has_task = true;
	return true;
}

static bool is_name_char(char c)
{
	return (isascii(c) && isalnum(c)) || c == '_' || c == '.' || c == '$';
}

/* The line's last "name+0x10/0x20", with its " [module]". It is empty if there is none. */
static struct graph_text find_frame(const char *str)
{
	const char *plus = NULL, *start, *end;

	for (const char *p = str; (p = strstr(p, "+0x")); p++)
		plus = p;
	if (!plus)
		return (struct graph_text){};

	for (start = plus; start > str && is_name_char(start[-1]); )
		start--;

	end = plus + strspn(plus, "+/x0123456789abcdef");
	if (strstarts(end, " [") && strchr(end, ']'))
		end = strchr(end, ']') + 1;

	return (struct graph_text){ start, start < plus ? end - start : 0 };
}

/* Is @frame in the same function as the outermost so far? */
static bool repeats(const struct graph_frames *frames, struct graph_text frame)
{
	return frames->nr && graph_frame__is(frames->names[frames->nr - 1], frame.str);
}

/*
 * The backtrace has the callers. On PowerPC it lacks that of a function that has no
 * frame, which is in the link register. On ARM that register may hold anything, but is
 * all there is to go by after a jump to nowhere.
 */
static int take_register(struct graph_oops *oops, const char *str)
{
	struct graph_text frame = find_frame(str);
	bool wanted;

	if (strstr(str, "PC is at ") || strstr(str, "NIP ["))
		wanted = !oops->registers++;
	else if (strstr(str, "LR is at ") || strstr(str, "LR ["))
		wanted = oops->registers++ == 1 && (strstr(str, "LR [") || !oops->frames.nr);
	else
		return 0;

	if (!wanted || !frame.len || repeats(&oops->frames, frame))
		return 0;

	oops->has_pc |= oops->registers == 1;
	return graph_frames__add(&oops->frames, frame);
}

static int take_frame(struct graph_oops *oops, const char *str)
{
	static const char * const others[] = { "(unreliable)", "NIP [", "LR [", " ? ", NULL };
	struct graph_frames *frames = &oops->frames;
	struct graph_text frame = find_frame(str);
	bool after_registers = oops->registers;

	if (!frame.len || find_any(str, others))
		return 0;

	/* After a call that ends a function, ARM names the function that comes next. */
	if (memmem(frame.str, frame.len, "+0x0/", 5) && !strstarts(frame.str, "ret_"))
		return 0;

	/* The link register has given it already. */
	oops->registers = 0;
	if (after_registers && frames->nr && !strncmp(frames->names[frames->nr - 1], frame.str,
						      frame.len))
		return 0;

	/* What is inside panic() is the printing of the backtrace. */
	if (oops->is_panic && (graph_frame__is(frame.str, "panic") ||
			       graph_frame__is(frame.str, "vpanic")))
		graph_frames__drop_inner(frames, frames->nr);

	return graph_frames__add(frames, frame);
}

/* "CPU1: stopping". ARM goes on with that CPU's task and backtrace, as if they had crashed. */
static bool stops_cpu(const char *str)
{
	const char *end = strstr(str, ": stopping"), *number = end;

	while (end && number > str && isdigit(number[-1]))
		number--;

	return number != end && number - str >= 3 && strstarts(number - 3, "CPU");
}

/* Take a line that follows the beginning of the report. */
int graph_oops__take(struct graph_oops *oops, const char *str)
{
	static const char * const starts[] = { "Call trace:", "Call Trace:", "Backtrace:", NULL };
	static const char * const ends[] = {
		"Code: ", "Instruction dump:", "---[ end ", "Rebooting in ", "Linux version ", NULL
	};

	if (oops->part == OOPS_AT_END || take_task(oops, str))
		return 0;

	if (find_any(str, ends) || stops_cpu(str))
		oops->part = OOPS_AT_END;
	else if (find_any(str, starts))
		oops->part = oops->part == OOPS_IN_HEAD ? OOPS_IN_BACKTRACE : OOPS_AT_END;
	else if (oops->part == OOPS_IN_BACKTRACE)
		return take_frame(oops, str);
	else
		return take_register(oops, str);

	return 0;
}

void graph_oops__exit(struct graph_oops *oops)
{
	graph_frames__exit(&oops->frames);
	*oops = (struct graph_oops){};
}
