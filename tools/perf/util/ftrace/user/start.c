// SPDX-License-Identifier: GPL-2.0
/* Decide which of the functions that are asked for can be probed, say so, and probe them. */
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <internal/lib.h>
#include <linux/bits.h>
#include <linux/kernel.h>

#include "ftrace/line.h"
#include "ftrace/user/choose.h"
#include "ftrace/user/janitor.h"
#include "ftrace/user/machine.h"
#include "ftrace/user/probes.h"
#include "ftrace/user/processes.h"

/* The kernel compares each new probe with all that it has. */
#define MAX_FUNCS	10000
/* How many functions a note names. */
#define MAX_NAMED	8

struct plan {
	const struct ftrace_user	*user;
	const char			*instance;
	struct list_head		files;
	/* The kernel is for ARM, and has no Thumb uprobes. */
	bool				old_arm;
	/* That of the programs that are traced and of all the files, together. */
	struct user_hazard		hazard;
	/* By their id. */
	struct user_probe		*probes;
};

static bool is_probed(const struct user_choice *choice)
{
	return choice->verdict < USER_REFUSED;
}

static bool may_probe_returns(const struct plan *plan, const struct user_file *file)
{
	struct user_hazard hazard = plan->hazard;

	if (plan->user->force_returns)
		return true;

	if (!hazard.why)
		user_hazard__of_others(&hazard, file, plan->old_arm);

	if (hazard.why)
		pr_warning("Warning: %s %s%s.\n"
			   "So only the entries of the functions in %s are probed, and they have no times.\n"
			   "If you know that this does not happen in those functions, give --force-returns.\n",
			   hazard.program, hazard.of_other ? "is running too and " : "", hazard.why,
			   file->path);

	return !hazard.why;
}

static void list_verdict(const struct user_file *file, enum user_verdict verdict)
{
	size_t nr = 0;

	for (size_t i = 0; i < file->nr; i++) {
		char name[GRAPH_MAX_NAME];

		if (file->choices[i].verdict != verdict)
			continue;

		if (!nr)
			pr_warning("Note: these functions in %s %s:\n ", file->path,
				   user_verdict__text(verdict));

		graph_user_funcs__spell(name, sizeof(name), file->choices[i].symbol->name, "");
		if (nr++ < MAX_NAMED || verbose > 0)
			pr_warning(" %s", name);
	}

	if (nr > MAX_NAMED && verbose <= 0)
		pr_warning(" and %zu more, which -v lists", nr - MAX_NAMED);
	if (nr)
		pr_warning("\n");
}

static int plan_file(struct plan *plan, struct user_file *file, struct graph_user_funcs *funcs)
{
	struct user_choice *choice, *end = file->choices + file->nr;
	bool any = false;

	for (choice = file->choices; choice < end; choice++) {
		if (choice->verdict == USER_CALLS_BACK && plan->user->force_returns)
			choice->verdict = USER_TRACE;
		if (is_probed(choice) && plan->old_arm && (choice->symbol->offset & 1))
			choice->verdict = USER_NO_THUMB;

		any |= is_probed(choice);
	}

	file->only_entries = any && !may_probe_returns(plan, file);
	if (any && !file->only_entries && (file->elf.habits & BIT(USER_CALLS_LOADER)))
		pr_warning("Warning: %s uses dlopen() or dlsym(), which go by their caller's file.\n"
			   "They cannot tell that after a tail call from a traced function, so leave out any that ends in one.\n",
			   file->path);

	for (choice = file->choices; choice < end; choice++) {
		bool only_entry = file->only_entries || choice->verdict != USER_TRACE;

		if (!is_probed(choice))
			continue;

		plan->probes[funcs->nr] = (struct user_probe){
			.fd		= file->fd,
			.offset		= choice->symbol->offset,
			.id		= funcs->nr,
			.only_entry	= only_entry,
		};

		if (graph_user_funcs__add(funcs, choice->symbol->name, strrchr(file->path, '/') + 1,
					  only_entry)) {
			pr_err("Not enough memory\n");
			return -1;
		}
	}

	return 0;
}

/* Say what is not traced as it was asked for. Returns -1 if nothing is. */
static int report(struct plan *plan)
{
	const struct user_probe *probe = plan->probes;
	struct user_file *file;
	bool any = false;

	list_for_each_entry(file, &plan->files, list) {
		for (size_t i = 0; i < file->nr; i++) {
			if (is_probed(&file->choices[i]) && probe++->refused)
				file->choices[i].verdict = USER_REFUSED;

			any |= is_probed(&file->choices[i]);
		}

		for (int verdict = file->only_entries ? USER_REFUSED : USER_CALLS_BACK;
		     verdict < USER_NR_VERDICTS; verdict++)
			list_verdict(file, verdict);
	}

	if (!any)
		pr_err("None of the user functions can be traced.\n");

	return any ? 0 : -1;
}

/*
 * perf may itself use a library that is probed, and would then be too slow to keep up with
 * the trace. A breakpoint is in a private copy of its page, so go back to the file's pages.
 */
static int drop_own_breakpoints(struct dl_phdr_info *info, size_t size __maybe_unused, void *arg)
{
	const struct plan *plan = arg;
	const struct user_file *file;
	struct stat own;

	if (stat(*info->dlpi_name ? info->dlpi_name : "/proc/self/exe", &own))
		return 0;

	list_for_each_entry(file, &plan->files, list) {
		for (int i = 0; is_same_file(&own, &file->stat) && i < info->dlpi_phnum; i++) {
			uintptr_t start = info->dlpi_addr + info->dlpi_phdr[i].p_vaddr;

			if (info->dlpi_phdr[i].p_type == PT_LOAD &&
			    (info->dlpi_phdr[i].p_flags & (PF_X | PF_W)) == PF_X)
				madvise((void *)(start - start % page_size),
					info->dlpi_phdr[i].p_filesz + start % page_size,
					MADV_DONTNEED);
		}
	}

	return 0;
}

static int carry_out(struct plan *plan, struct graph_user_funcs *funcs)
{
	struct user_file *file;
	size_t nr = 0;

	list_for_each_entry(file, &plan->files, list)
		nr += file->nr;

	if (nr > MAX_FUNCS) {
		pr_err("The patterns match %zu functions, and at most %d can be traced.\n", nr,
		       MAX_FUNCS);
		return -1;
	}

	plan->probes = calloc(nr, sizeof(*plan->probes));
	if (!plan->probes) {
		pr_err("Not enough memory\n");
		return -1;
	}

	if (user_janitor__start(plan->instance))
		return -1;

	plan->old_arm = USER_ON_ARM && !user_probes__take_thumb(plan->instance);
	list_for_each_entry(file, &plan->files, list)
		user_hazard__add(&plan->hazard, file->elf.habits, file->path, plan->old_arm);
	if (!plan->user->force_returns)
		user_hazard__of_traced(&plan->hazard, plan->user, plan->old_arm);

	list_for_each_entry(file, &plan->files, list) {
		if (plan_file(plan, file, funcs))
			return -1;
	}

	user_probes__system(plan->instance, funcs->system, sizeof(funcs->system));
	if (user_probes__place(plan->instance, plan->probes, funcs->nr, plan->user->is_done))
		return -1;

	dl_iterate_phdr(drop_own_breakpoints, plan);
	return report(plan);
}

/*
 * Enable probes on the functions in @instance, and put those in @funcs. Returns -1 after a
 * message. Either way, the probes go when the instance does.
 */
int ftrace_user__start(const struct ftrace_user *user, const char *instance,
		       struct graph_user_funcs *funcs)
{
	struct plan plan = { .user = user, .instance = instance };
	int ret;

	if (!USER_ON_ARM && !USER_ON_PPC64) {
		pr_err("--user works only on 32-bit ARM and on ppc64le.\n");
		return -1;
	}

	/* libdw would tell the servers what is traced. The command has its own environment. */
	unsetenv("DEBUGINFOD_URLS");

	INIT_LIST_HEAD(&plan.files);
	ret = user_probes__check_kernel() ?: user_files__choose(&plan.files, user) ?:
	      carry_out(&plan, funcs);

	user_files__delete(&plan.files);
	free(plan.probes);
	return ret;
}
