// SPDX-License-Identifier: GPL-2.0
/* The functions in a graph trace, and what their names say of them. */
#include <stdlib.h>
#include <string.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "ftrace.h"
#include "ftrace/model/model.h"
#include "string2.h"

static enum graph_role role_of(const char *name)
{
	static const struct {
		const char *name;
		enum graph_role role;
	} roles[] = {
		{ "irq_enter",			GRAPH_IRQ_ENTER },
		{ "irq_enter_rcu",		GRAPH_IRQ_ENTER },
		{ "irq_exit",			GRAPH_IRQ_EXIT },
		{ "irq_exit_rcu",		GRAPH_IRQ_EXIT },
		{ "idle_cpu",			GRAPH_IRQ_TAIL },
		{ "sched_core_idle_cpu",	GRAPH_IRQ_TAIL },
		{ "tick_nohz_irq_exit",		GRAPH_IRQ_TAIL },
		{ "__do_softirq",		GRAPH_SOFTIRQ },
		{ "handle_softirqs",		GRAPH_SOFTIRQ },
		{ "schedule",			GRAPH_SCHEDULE },
		{ "schedule_idle",		GRAPH_SCHEDULE },
		{ "schedule_rtlock",		GRAPH_SCHEDULE },
		{ "preempt_schedule",		GRAPH_PREEMPT },
		{ "preempt_schedule_common",	GRAPH_PREEMPT },
		{ "preempt_schedule_irq",	GRAPH_PREEMPT },
		{ "_cond_resched",		GRAPH_PREEMPT },
		{ "__cond_resched",		GRAPH_PREEMPT },
		{ "__schedule",			GRAPH_SWITCH },
		{ "finish_task_switch",		GRAPH_SWITCHED_IN },
		{ "sys_exit",			GRAPH_EXIT },
		{ "sys_exit_group",		GRAPH_EXIT },
		{ "do_exit",			GRAPH_EXIT },
		{ "do_group_exit",		GRAPH_EXIT },
		{ "kthread_exit",		GRAPH_EXIT },
		{ "do_task_dead",		GRAPH_DEAD },
		{ "sys_execve",			GRAPH_EXEC },
		{ "sys_execveat",		GRAPH_EXEC },
		{ "do_execveat_common",		GRAPH_EXEC },
		{ "bprm_execve",		GRAPH_EXEC },
		{ "load_elf_binary",		GRAPH_EXEC },
		{ "begin_new_exec",		GRAPH_EXEC },
		{ "de_thread",			GRAPH_EXEC },
		{ "do_undefinstr",		GRAPH_TRAP },
		{ "do_program_check",		GRAPH_TRAP },
		{ "__single_step_exception",	GRAPH_TRAP },
		{ "do_PrefetchAbort",		GRAPH_FAULT },
		{ "___do_page_fault",		GRAPH_FAULT },
		{ "uprobe_pre_sstep_notifier",	GRAPH_FOR_UPROBE },
		{ "xol_fault",			GRAPH_FOR_UPROBE },
		{ "uprobe_post_sstep_notifier",	GRAPH_STEPPED },
		{ "do_work_pending",		GRAPH_TO_USER },
		{ "do_notify_resume",		GRAPH_TO_USER },
		{ "__rseq_handle_notify_resume", GRAPH_CHORE },
		{ "mem_cgroup_handle_over_high", GRAPH_CHORE },
		{ "blkcg_maybe_throttle_current", GRAPH_CHORE },
		{ "uprobe_notify_resume",	GRAPH_UPROBE },
	};
	const char *syscall = strstarts(name, "__") ? strstr(name, "_sys_") : NULL;
	size_t len;

	/* Less a wrapper's "__x64_", and what the compiler adds, such as ".isra.0". */
	if (syscall)
		name = syscall + 1;
	len = strcspn(name, ".");

	for (size_t i = 0; i < ARRAY_SIZE(roles); i++) {
		if (!strncmp(name, roles[i].name, len) && !roles[i].name[len])
			return roles[i].role;
	}

	return GRAPH_ORDINARY;
}

/* A system call has two names at one address, and the kernel and trace-cmd choose differently. */
static const char *other_name(const char *name, char *buf, size_t size)
{
	if (strstarts(name, "__se_"))
		return name + strlen("__se_");
	if (!strstarts(name, "sys_") && !strstarts(name, "compat_sys_"))
		return name;

	scnprintf(buf, size, "__se_%s", name);
	return buf;
}

static bool matches(const struct list_head *patterns, const char *name, bool if_none)
{
	struct filter_entry *pattern;
	char buf[GRAPH_MAX_NAME + 8];

	if (!patterns || list_empty(patterns))
		return if_none;

	list_for_each_entry(pattern, patterns, list) {
		if (strglobmatch(name, pattern->name) ||
		    strglobmatch(other_name(name, buf, sizeof(buf)), pattern->name))
			return true;
	}

	return false;
}

static size_t hash_name(long key, void *ctx __maybe_unused)
{
	return str_hash((const char *)key);
}

static bool same_name(long a, long b, void *ctx __maybe_unused)
{
	return !strcmp((const char *)a, (const char *)b);
}

static struct graph_func *get_func(struct graph_calls *calls, struct graph_text text, bool user)
{
	char name[GRAPH_MAX_NAME + 1];
	struct graph_func *func;

	memcpy(name, text.str, text.len);
	name[text.len] = '\0';
	if (hashmap__find(&calls->funcs, name, &func))
		return func;

	func = zalloc(sizeof(*func) + text.len + 1);
	if (!func)
		return NULL;

	memcpy(func->name, name, text.len);
	if (hashmap__add(&calls->funcs, func->name, func)) {
		free(func);
		return NULL;
	}

	/* A pattern is not about the module. */
	name[strcspn(name, " ")] = '\0';
	func->role = user ? GRAPH_USER : role_of(name);
	calls->roles |= BIT(func->role);
	func->root = matches(calls->opts.roots, name, true) && !(user && calls->view->kernel_roots);
	func->shown = matches(calls->opts.shown, name, true) &&
		      (user || !matches(calls->opts.hidden, name, false));

	return func;
}

/* The name has at most GRAPH_MAX_NAME bytes. Returns NULL for want of memory. */
struct graph_func *graph_calls__func(struct graph_calls *calls, struct graph_text text)
{
	return get_func(calls, text, false);
}

struct graph_func *graph_calls__user_func(struct graph_calls *calls, const char *name)
{
	return get_func(calls, (struct graph_text){ name, strlen(name) }, true);
}

void graph_calls__init_funcs(struct graph_calls *calls)
{
	hashmap__init(&calls->funcs, hash_name, same_name, NULL);
}

void graph_calls__free_funcs(struct graph_calls *calls)
{
	struct hashmap_entry *entry;
	size_t bucket;

	hashmap__for_each_entry(&calls->funcs, entry, bucket) {
		struct graph_func *func = entry->pvalue;

		free(func->priv);
		free(func);
	}

	hashmap__clear(&calls->funcs);
}
