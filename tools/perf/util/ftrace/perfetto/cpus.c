// SPDX-License-Identifier: GPL-2.0
/*
 * Who had each CPU. Perfetto makes its CPU tracks and thread states from the
 * scheduler's events, and believes that it has all of them. A trace may not: events
 * get lost, and if only some tasks are traced, there are none for a switch between
 * two others. A task would then seem to keep the CPU, or the CPU to stay idle.
 *
 * So the switch that starts a turn on a CPU is held back until the turn is over.
 * Whatever time the trace cannot vouch for is given to a stand-in.
 */
#include <errno.h>
#include <inttypes.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/perfetto/timeline.h"

static bool has_place(const struct graph_line *line)
{
	return (line->columns & GRAPH_TIME) && (line->columns & GRAPH_CPU);
}

/* Returns NULL for want of memory. */
static struct timeline_cpu *get_cpu(struct timeline *timeline, int nr)
{
	struct timeline_cpu **cpu = &timeline->cpus[nr];

	if (!*cpu) {
		*cpu = zalloc(sizeof(**cpu));
		if (*cpu)
			(*cpu)->nr = nr;
	}

	return *cpu;
}

/* Does the trace have all of the thread's switches? */
static bool is_followed(const struct timeline *timeline, const struct timeline_thread *thread)
{
	return !timeline->some_tasks || thread->traced;
}

/* Write a turn that starts at @time. The next turn's start is its end. */
static void draw(struct timeline *timeline, struct timeline_cpu *cpu,
		 struct timeline_thread *thread, u64 time, char end_state)
{
	static const struct perfetto_task idle;

	perfetto__switch(timeline->out, cpu->nr, time, cpu->drawn ? &cpu->drawn->task : &idle,
			 cpu->drawn ? cpu->drawn_state : 'R', &thread->task);
	cpu->drawn = thread;
	cpu->drawn_state = end_state;
}

static int draw_stand_in(struct timeline *timeline, struct timeline_cpu *cpu, u64 time, bool lost)
{
	struct timeline_thread *thread = timeline__stand_in(timeline, cpu->nr, lost);

	if (thread && thread != cpu->drawn)
		draw(timeline, cpu, thread, time, 'S');

	return thread ? 0 : -ENOMEM;
}

static int end_turn(struct timeline *timeline, struct timeline_cpu *cpu, char state)
{
	struct timeline_thread *thread = cpu->current;

	cpu->current = NULL;
	if (!thread || !timeline->has_switches)
		return 0;
	if (!is_followed(timeline, thread))
		return draw_stand_in(timeline, cpu, cpu->since, false);

	draw(timeline, cpu, thread, cpu->since, state);
	return 0;
}

/* The switch that ended the turn is not in the trace. */
static int break_turn(struct timeline *timeline, struct timeline_cpu *cpu, bool lost)
{
	int ret = end_turn(timeline, cpu, '\0');

	if (ret || !timeline->has_switches || !cpu->last)
		return ret;

	return draw_stand_in(timeline, cpu, lost ? cpu->last : cpu->seen, lost);
}

static void start_turn(struct timeline_cpu *cpu, struct timeline_thread *thread, u64 time,
		       bool switched)
{
	cpu->current = thread;
	cpu->since = time;
	cpu->seen = time;
	cpu->switched = switched;
}

static void mark_gap(struct timeline *timeline, struct timeline_cpu *cpu, u64 end)
{
	struct perfetto_event event = { .type = PERFETTO_BEGIN };
	char text[48];

	if (!cpu->gap_track) {
		cpu->gap_track = perfetto__new_track(timeline->out);
		scnprintf(text, sizeof(text), "CPU %d: lost events", cpu->nr);
		perfetto__describe_track(timeline->out, cpu->gap_track, text);
	}

	scnprintf(text, sizeof(text), "%" PRIu64 " events lost", cpu->lost);
	event.name = text_of(cpu->lost ? text : "events lost");
	event.track = cpu->gap_track;
	event.time = cpu->last ?: timeline->first;
	perfetto__event(timeline->out, &event);

	event = (struct perfetto_event){ .type = PERFETTO_END, .time = end, .track = event.track };
	perfetto__event(timeline->out, &event);

	timeline->marked_gaps += cpu->gaps;
	timeline->marked_lost += cpu->lost;
	cpu->gaps = 0;
	cpu->lost = 0;
}

/* Take note of a line. @thread is whose it is, or NULL. Returns zero or -ENOMEM, as all here do. */
int timeline__see(struct timeline *timeline, const struct graph_line *line,
		  struct timeline_thread *thread)
{
	struct timeline_cpu *cpu;
	bool whole;
	u64 time;

	if (!(line->columns & GRAPH_TIME))
		return 0;

	timeline->first = min(timeline->first, line->time);
	timeline->last = max(timeline->last, line->time);
	if (!has_place(line))
		return 0;

	cpu = get_cpu(timeline, line->cpu);
	if (!cpu)
		return -ENOMEM;

	time = max(line->time, cpu->last);
	whole = timeline->recorded && !cpu->last && !cpu->gaps;
	if (cpu->gaps)
		mark_gap(timeline, cpu, time);

	/* A recording starts on all CPUs at once, so a CPU's first task has had it since then. */
	if (!cpu->current && thread && thread->task.pid >= 0)
		start_turn(cpu, thread, whole ? timeline->first : time, false);

	/* Only a switch changes hands: a task makes a few more calls after its own. */
	cpu->last = max(time, line->return_time);
	if (thread == cpu->current)
		cpu->seen = cpu->last;

	return 0;
}

int timeline__switch(struct timeline *timeline, const struct graph_line *line)
{
	struct timeline_thread *prev, *next;
	struct timeline_cpu *cpu;
	int ret;

	prev = timeline__thread(timeline, line->pid, line->cpu, line->prev_comm);
	next = timeline__thread(timeline, line->next_pid, line->cpu, line->next_comm);
	ret = prev && next ? timeline__see(timeline, line, prev) : -ENOMEM;
	if (ret)
		return ret;

	prev->dead = line->dead;
	next->dead = false;
	if (!has_place(line))
		return 0;

	/* One of the two is traced, and no one chooses the idle task. */
	prev->traced |= !line->next_pid;
	next->traced |= !line->pid;
	prev->task.prio = line->prio;
	timeline->has_switches |= !line->dead;

	cpu = timeline->cpus[line->cpu];
	if (cpu->current != prev) {
		timeline->some_tasks |= cpu->switched && timeline->has_switches &&
					!timeline->recorded;
		ret = break_turn(timeline, cpu, false);
		start_turn(cpu, prev, cpu->last, false);
	}

	ret = ret ?: end_turn(timeline, cpu, line->state);
	start_turn(cpu, next, cpu->last, timeline->has_switches);
	next->task.prio = line->next_prio;
	return ret;
}

int timeline__wake(struct timeline *timeline, const struct graph_line *line)
{
	struct timeline_thread *woken, *waker;

	/* With both, sched_wakeup says again what sched_waking has. */
	timeline->has_wakings |= line->wake == GRAPH_WAKING;
	if (!has_place(line) || !timeline->has_switches || !line->next_pid ||
	    (line->wake == GRAPH_WAKEUP && timeline->has_wakings))
		return 0;

	woken = timeline__thread(timeline, line->next_pid, line->cpu, line->next_comm);
	if (!woken)
		return -ENOMEM;

	/* Any other task would seem to wait for a CPU for ever. */
	if (!is_followed(timeline, woken))
		return 0;

	waker = timeline->cpus[line->cpu]->current;
	perfetto__waking(timeline->out, line,
			 line->columns & GRAPH_TASK ? line->pid : waker ? waker->task.pid : 0,
			 &woken->task);
	return 0;
}

/* The gap is marked when the CPU's next line says how long it was. */
int timeline__lose(struct timeline *timeline, const struct graph_line *line)
{
	struct timeline_cpu *cpu;

	timeline->gaps++;
	if (line->cpu >= GRAPH_MAX_CPUS)
		return 0;

	cpu = get_cpu(timeline, line->cpu);
	if (!cpu)
		return -ENOMEM;

	cpu->gaps++;
	cpu->lost += line->lost;
	return break_turn(timeline, cpu, true);
}

/* Unless the trace is @whole, what came after each CPU's last line may have been lost. */
int timeline__finish_cpus(struct timeline *timeline, bool whole)
{
	int ret = 0;

	for (int nr = 0; !ret && nr < GRAPH_MAX_CPUS; nr++) {
		struct timeline_cpu *cpu = timeline->cpus[nr];

		if (!cpu)
			continue;

		if (cpu->gaps && cpu->last)
			mark_gap(timeline, cpu, max(timeline->last, cpu->last));

		ret = whole ? end_turn(timeline, cpu, '\0') : break_turn(timeline, cpu, true);
	}

	return ret;
}
