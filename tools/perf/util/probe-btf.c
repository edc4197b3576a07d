// SPDX-License-Identifier: GPL-2.0
/*
 * A kernel function's arguments without debuginfo. The kernel looks their names
 * up in its own BTF, if the probe is on a function's entry and names the function.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/string.h>
#include <linux/zalloc.h>
#include <symbol/kallsyms.h>

#include "debug.h"
#include "probe-btf.h"
#include "probe-event.h"
#include "probe-file.h"
#include "probe-finder.h"
#include "string2.h"
#include "symbol_conf.h"

/* With -k, the probe is meant to be made from that file, perhaps for another kernel. */
static bool is_for_btf(struct perf_probe_event *pev)
{
	return !pev->uprobes && !pev->point.retprobe && !symbol_conf.vmlinux_name &&
	       perf_probe_with_var(pev);
}

static bool is_string(const char *type)
{
	return type && (!strcmp(type, "string") || !strcmp(type, "ustring"));
}

/* What it is about @arg that the kernel cannot do, or NULL. */
static const char *arg_obstacle(const struct perf_probe_arg *arg)
{
	if (!strcmp(arg->var, PROBE_ARG_VARS))
		return PROBE_ARG_VARS;
	if (!strcmp(arg->var, PROBE_ARG_PARAMS) && (arg->name || arg->type))
		return "A name or a type for " PROBE_ARG_PARAMS;
	if (arg->type && strlen(arg->type) == 1)
		return "A type with no size";
	if (arg->user_access && (arg->field || !is_string(arg->type)))
		return "@user on anything but a string argument";

	for (const struct perf_probe_arg_field *field = arg->field; field; field = field->next) {
		if (field->name[0] == '[')
			return "An array index";
	}

	return NULL;
}

static const char *obstacle(const struct perf_probe_event *pev)
{
	const struct perf_probe_point *pp = &pev->point;
	const char *what = NULL;

	if (!pp->function || pp->file || pp->line || pp->lazy_line || pp->offset)
		return "A variable anywhere but on entry to a named function";
	if (strisglob(pp->function))
		return "A variable in the functions that match a pattern";

	for (int i = 0; i < pev->nargs && !what; i++)
		what = arg_obstacle(&pev->args[i]);

	return what;
}

/* Whether @pev has variables, and the running kernel can be asked for them all. */
bool probe_btf__can_fetch(struct perf_probe_event *pev)
{
	return is_for_btf(pev) && !obstacle(pev) && btf_args_are_supported();
}

/* There is no debuginfo for @pev. Say why BTF does not do in its place. */
void probe_btf__explain(struct perf_probe_event *pev)
{
	if (!is_for_btf(pev))
		return;

	if (obstacle(pev))
		pr_warning("%s needs debuginfo.\n", obstacle(pev));
	else
		pr_warning("Without debuginfo, arguments need a kernel with CONFIG_DEBUG_INFO_BTF and CONFIG_PROBE_EVENTS_BTF_ARGS.\n");
}

/* @str is NULL for want of memory, or else is taken. */
static int replace(char **field, char *str)
{
	if (!str)
		return -ENOMEM;

	free(*field);
	*field = str;
	return 0;
}

/* A system call's arguments are all longs in BTF, and the kernel takes no long for a string. */
static int convert_syscall_string(const struct perf_probe_arg *arg, struct probe_trace_arg *targ)
{
	char *value;

	if (asprintf(&value, "+0(%s)", arg->var) < 0)
		return -ENOMEM;

	return replace(&targ->value, value) ?: replace(&targ->type, strdup("ustring")) ?:
	       replace(&targ->name, strdup(arg->name ?: arg->var));
}

static int convert_arg(const char *function, const struct perf_probe_arg *arg,
		       struct probe_trace_arg *targ)
{
	struct perf_probe_arg bare = { .var = arg->var, .field = arg->field };

	if (!strcmp(arg->var, PROBE_ARG_PARAMS))
		return replace(&targ->value, strdup("$arg*"));

	if ((strstarts(function, "sys_") || strstarts(function, "__se_sys_")) &&
	    is_c_varname(arg->var) && !arg->field && is_string(arg->type))
		return convert_syscall_string(arg, targ);

	if (arg->user_access && replace(&targ->type, strdup("ustring")))
		return -ENOMEM;

	return replace(&targ->value, synthesize_perf_probe_arg(&bare));
}

struct namesakes {
	const struct probe_trace_point	*tp;
	int				in_module;
	int				elsewhere;
};

/* A module's symbol is "name\t[module]". */
static int count_namesake(void *arg, const char *name, char type __maybe_unused,
			  u64 start __maybe_unused)
{
	struct namesakes *found = arg;
	const char *module = found->tp->module;
	size_t len = strlen(found->tp->symbol);

	if (strncmp(name, found->tp->symbol, len) || (name[len] && name[len] != '\t'))
		return 0;

	name += len;
	if (strstarts(name, "\t[") && strstarts(name + 2, module) &&
	    !strcmp(name + 2 + strlen(module), "]"))
		found->in_module++;
	else
		found->elsewhere++;

	return 0;
}

/* Most kernels look in BTF for "module:function" as it stands, and do not find it. */
static void drop_needless_module(struct probe_trace_point *tp)
{
	struct namesakes found = { .tp = tp };

	if (tp->module && !kallsyms__parse("/proc/kallsyms", &found, count_namesake) &&
	    found.in_module == 1 && !found.elsewhere)
		zfree(&tp->module);
}

/* Put @tevs, which were made from symbols alone, in the form that the kernel needs. */
int probe_btf__convert(struct perf_probe_event *pev, struct probe_trace_event *tevs, int ntevs)
{
	struct probe_trace_point *tp = &tevs->point;
	int ret;

	if (ntevs > 1) {
		pr_err("%d functions have the same name, %s. Only debuginfo tells their arguments apart.\n",
		       ntevs, pev->point.function);
		return -ENOTUNIQ;
	}

	tp->offset = 0;
	ret = replace(&tp->symbol, strdup(tp->realname));
	if (!ret)
		drop_needless_module(tp);

	for (int i = 0; i < pev->nargs && !ret; i++)
		ret = convert_arg(tp->symbol, &pev->args[i], &tevs->args[i]);

	return ret;
}
