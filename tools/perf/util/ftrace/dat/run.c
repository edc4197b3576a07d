// SPDX-License-Identifier: GPL-2.0
/*
 * The attachment "run": lines of a key, a blank and a value, of which the first gives
 * the version. A key that is missing stands for zero, and one that is unknown is skipped.
 */
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/time64.h>

#include "ftrace.h"
#include "ftrace/dat/format.h"

#define VERSION	"version 1\n"
#define HIDDEN	"hidden"

#define KEY(name, member, max) \
	{ name, offsetof(struct graph_run, member), sizeof(((struct graph_run *)0)->member), max }

static const struct key {
	const char	*name;
	size_t		offset;
	size_t		size;
	u64		max;
} keys[] = {
	KEY("overhead",		overhead.call,		NSEC_PER_SEC),
	KEY("overhead-inside",	overhead.inside,	NSEC_PER_SEC),
	KEY("end",		end,			BIT_ULL(62)),
	KEY("lost",		lost,			BIT_ULL(62)),
	KEY("missed",		missed,			BIT_ULL(62)),
	KEY("exited-pid",	exited_pid,		INT32_MAX),
	KEY("some-cpus",	some_cpus,		true),
	KEY("no-sleep-time",	no_sleep_time,		true),
	KEY("has-exits",	has_exits,		true),
	KEY("has-switches",	has_switches,		true),
	KEY("all-tasks",	all_tasks,		true),
	KEY("only-slow",	only_slow,		true),
	KEY("only-errors",	only_errors,		true),
	KEY("retval",		style.retval,		true),
	KEY("retval-hex",	style.retval_hex,	true),
	KEY("verbose",		style.verbose,		true),
	KEY("tail",		style.tail,		true),
	KEY("no-irqs",		style.no_irqs,		true),
	KEY("no-sched",		style.no_sched,		true),
	KEY("user-filtered",	user.filtered,		true),
	KEY("user-shows-exec",	user.shows_exec,	true),
	KEY("user-shows-exit",	user.shows_exit,	true),
	KEY("user-no-switches",	user.hides_switches,	true),
};

void graph_run__print(const struct graph_run *run, FILE *out)
{
	struct filter_entry *func;

	fputs(VERSION, out);

	for (const struct key *key = keys; key < keys + ARRAY_SIZE(keys); key++) {
		const void *member = (const char *)run + key->offset;

		fprintf(out, "%s %" PRIu64 "\n", key->name,
			key->size == sizeof(u64) ? *(const u64 *)member :
			key->size == sizeof(u32) ? *(const u32 *)member : *(const bool *)member);
	}

	list_for_each_entry(func, run->hidden, list)
		fprintf(out, HIDDEN " %s\n", func->name);

	graph_stacks__print(&run->stacks, out);
	graph_user_funcs__print(&run->user, out);
}

static int set_member(struct graph_run *run, const struct key *key, const char *text)
{
	void *member = (char *)run + key->offset;
	char *end;
	u64 value = strtoull(text, &end, 10);

	if (end == text || *end || value > key->max)
		return -EBADMSG;

	if (key->size == sizeof(u64))
		*(u64 *)member = value;
	else if (key->size == sizeof(u32))
		*(u32 *)member = value;
	else
		*(bool *)member = value;

	return 0;
}

/* Returns -EPROTONOSUPPORT for a later version, or -EBADMSG if @text is damaged. */
int graph_run__parse(struct graph_run *run, char *text)
{
	char *value;
	int ret = 0;

	if (!strstarts(text, VERSION))
		return strstarts(text, "version ") ? -EPROTONOSUPPORT : -EBADMSG;

	while (!ret && (value = strsep(&text, "\n"))) {
		const char *name = strsep(&value, " ");

		if (value && !strcmp(name, HIDDEN))
			ret = filter_entry__add(run->hidden, value);
		else if (value && strstarts(name, "user-"))
			ret = graph_user_funcs__parse(&run->user, name, value);
		else if (value)
			ret = graph_stacks__parse(&run->stacks, name, value);

		for (size_t i = 0; value && i < ARRAY_SIZE(keys); i++) {
			if (!strcmp(name, keys[i].name))
				ret = set_member(run, &keys[i], value);
		}
	}

	return !ret && run->overhead.inside > run->overhead.call ? -EBADMSG : ret;
}
