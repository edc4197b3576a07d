// SPDX-License-Identifier: GPL-2.0
/*
 * Print the calls that a task is in, from its history and its stack together. The trace
 * has their arguments and times, but only of those that began in it. The stack has the
 * rest, but lacks the scheduler's functions and those that ended in a tail call.
 */
#include <stdio.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/time64.h>

#include "ftrace/views/history.h"

#define LAST_CALLS	10
#define TIME_WIDTH	15

struct printer {
	const struct graph_chain	*chain;
	/* The outermost of each that is not yet printed. */
	int				step;
	int				frame;
	int				level;
};

static void print_step(const struct graph_step *step)
{
	printf("%s(%s)", step->func->name, step->args ?: "");
}

/* Print the open steps before @end. */
static void print_steps(struct printer *printer, int end)
{
	const struct graph_chain *chain = printer->chain;

	for (; printer->step < end; printer->step++) {
		const struct graph_step *step = &chain->steps[printer->step];

		if (!step->open)
			continue;

		if (chain->timed && step->duration >= 0)
			printf("%*.3f ms", TIME_WIDTH - 3, (double)step->duration / NSEC_PER_MSEC);
		else
			printf("%*s", TIME_WIDTH, "");

		printf("  %*s", 2 * printer->level++, "");
		print_step(step);
		puts(step->interrupt ? " (an interrupt)" : "");
	}
}

/* Print the frames that are outside @end. */
static void print_frames(struct printer *printer, int end)
{
	for (; printer->frame > end; printer->frame--)
		printf("%*s  %*s%s\n", TIME_WIDTH, "(stack)", 2 * printer->level++, "",
		       printer->chain->frames->names[printer->frame]);
}

/*
 * Pair open steps with frames, and return how many. That is done from the inside, as it
 * is the outer calls of a recursion that a trace lacks. @steps gets each frame's, or -1.
 */
static int pair(const struct graph_chain *chain, int *steps)
{
	const struct graph_frames *frames = chain->frames;
	int next = 0, count = 0;

	for (int frame = 0; frame < frames->nr; frame++)
		steps[frame] = -1;

	for (int i = chain->nr - 1; i >= 0; i--) {
		for (int frame = next; chain->steps[i].open && frame < frames->nr; frame++) {
			if (graph_frame__is(frames->names[frame], chain->steps[i].func->name)) {
				steps[frame] = i;
				next = frame + 1;
				count++;
				break;
			}
		}
	}

	return count;
}

/* Is any of the open calls on the stack? */
bool graph_chain__agrees(const struct graph_chain *chain)
{
	int steps[GRAPH_MAX_FRAMES];

	return pair(chain, steps);
}

static bool has_open(const struct graph_chain *chain, int from)
{
	for (int i = from; i < chain->nr; i++) {
		if (chain->steps[i].open)
			return true;
	}

	return false;
}

void graph_chain__print_open(const struct graph_chain *chain)
{
	struct printer printer = { .chain = chain, .frame = chain->frames->nr - 1 };
	int steps[GRAPH_MAX_FRAMES];
	bool agrees = pair(chain, steps);

	/* Two moments that have nothing in common do not make one chain. */
	if (chain->later && chain->frames->nr && !agrees) {
		print_frames(&printer, -1);
		return;
	}

	for (int frame = printer.frame; frame >= 0; frame--) {
		if (steps[frame] < 0)
			continue;

		print_frames(&printer, frame);
		print_steps(&printer, steps[frame] + 1);
		printer.frame--;
	}

	if (chain->exact)
		print_frames(&printer, 0);
	else if (!chain->later || !has_open(chain, printer.step))
		print_frames(&printer, -1);

	print_steps(&printer, chain->nr);
	if (chain->exact)
		print_frames(&printer, -1);
}

static bool is_last_call(const struct graph_step *step)
{
	return !step->open && step->func->shown && step->func->role != GRAPH_IRQ_ENTER;
}

/* Print the latest of the calls that have returned, after @heading if there are any. */
void graph_chain__print_last(const struct graph_chain *chain, const char *heading)
{
	const struct graph_step *caller = NULL;
	int left = 0;

	for (int i = 0; i < chain->nr; i++)
		left += is_last_call(&chain->steps[i]);
	if (left)
		printf("# %s, the latest last:\n", heading);

	for (int i = 0; i < chain->nr; i++) {
		const struct graph_step *step = &chain->steps[i];

		if (step->open)
			caller = step;
		if (!is_last_call(step) || left-- > LAST_CALLS)
			continue;

		if (step->duration >= 0)
			printf("%*.3f us  ", TIME_WIDTH - 3,
			       (double)step->duration / NSEC_PER_USEC);
		else
			printf("%*s  ", TIME_WIDTH, "");

		print_step(step);
		if (caller)
			printf(" in %.*s", (int)strcspn(caller->func->name, " "),
			       caller->func->name);
		putchar('\n');
	}
}
