// SPDX-License-Identifier: GPL-2.0
/*
 * The cache has each argument of an SDT marker that perf could translate. Here
 * those are left out that would make the kernel refuse the whole event.
 */
#include <stdlib.h>
#include <string.h>

#include "debug.h"
#include "probe-event.h"
#include "probe-file.h"
#include "probe-sdt.h"

static bool same_event(const struct probe_trace_event *a, const struct probe_trace_event *b)
{
	return !strcmp(a->group, b->group) && !strcmp(a->event, b->event);
}

static struct probe_trace_arg *find_arg(const struct probe_trace_event *tev, const char *name)
{
	for (int i = 0; i < tev->nargs; i++) {
		if (!strcmp(tev->args[i].name, name))
			return &tev->args[i];
	}

	return NULL;
}

/* A cached argument's type is still a part of its value. */
static const char *type_of(const struct probe_trace_arg *arg)
{
	return strrchr(arg->value, ':') ?: "";
}

/* Returns why @arg of @tev cannot be recorded, or NULL if it can. */
static const char *obstacle(const struct probe_trace_event *tevs, int ntevs,
			    const struct probe_trace_event *tev, const struct probe_trace_arg *arg)
{
	if (arg->value[0] == '[' && !probe_conf.any_kernel && !word_pair_is_supported())
		return "this kernel cannot join its two words";

	for (int i = 0; i < ntevs; i++) {
		const struct probe_trace_arg *other;

		if (!same_event(&tevs[i], tev))
			continue;

		other = find_arg(&tevs[i], arg->name);
		if (!other)
			return "it cannot be fetched at every marker";
		if (strcmp(type_of(other), type_of(arg)))
			return "its type is not the same at every marker";
	}

	return NULL;
}

static void remove_arg(struct probe_trace_event *tev, struct probe_trace_arg *arg)
{
	free(arg->name);
	free(arg->value);
	tev->nargs--;
	memmove(arg, arg + 1, (tev->args + tev->nargs - arg) * sizeof(*arg));
}

static void leave_out(struct probe_trace_event *tevs, int ntevs,
		      struct probe_trace_event *tev, struct probe_trace_arg *arg)
{
	for (int i = 0; i < ntevs; i++) {
		struct probe_trace_arg *other = find_arg(&tevs[i], arg->name);

		if (other && other != arg && same_event(&tevs[i], tev))
			remove_arg(&tevs[i], other);
	}

	remove_arg(tev, arg);
}

void probe_sdt__prune_args(struct probe_trace_event *tevs, int ntevs)
{
	for (struct probe_trace_event *tev = tevs; tev < tevs + ntevs; tev++) {
		for (int i = 0; i < tev->nargs;) {
			const char *why = obstacle(tevs, ntevs, tev, &tev->args[i]);

			if (!why) {
				i++;
				continue;
			}

			pr_warning("Warning: %s of %s:%s is left out, because %s.\n",
				   tev->args[i].name, tev->group, tev->event, why);
			leave_out(tevs, ntevs, tev, &tev->args[i]);
		}
	}
}
