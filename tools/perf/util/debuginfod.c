// SPDX-License-Identifier: GPL-2.0
/*
 * Whether debuginfod servers may be asked. libdw, addr2line and objdump each ask
 * by themselves if DEBUGINFOD_URLS is set, so that variable is the switch.
 */
#include "debuginfod.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/compiler.h>

#include "debug.h"
#include "util.h"

#define URLS_VARIABLE "DEBUGINFOD_URLS"

/* What --debuginfod or core.debuginfod asked for. */
static struct perf_debuginfod request;
/* The variable as perf found it, once is_set_up. */
static char *inherited;
static bool is_set_up;
static bool may_suggest;

void perf_debuginfod_setup(struct perf_debuginfod *di)
{
	const char *urls = getenv(URLS_VARIABLE);

	if (!is_set_up && urls)
		inherited = strdup(urls);
	is_set_up = true;
	may_suggest = false;

	/* --no-debuginfod sets the option, to no URLs. */
	urls = di->set && di->urls ? di->urls : "";
	setenv(URLS_VARIABLE, strcmp(urls, "system") ? urls : inherited ?: "", 1);

	pr_debug("DEBUGINFOD_URLS=%s\n", getenv(URLS_VARIABLE));

#ifndef HAVE_DEBUGINFOD_SUPPORT
	if (*urls)
		pr_warning("WARNING: debuginfod support requested, but perf is not built with it\n");
#endif
}

int perf_debuginfod__parse_option(const struct option *opt __maybe_unused, const char *urls,
				  int unset)
{
	request.set = true;
	request.urls = unset ? NULL : urls ?: "system";
	return 0;
}

int perf_debuginfod__config(const char *urls)
{
	static char *configured;

	free(configured);
	configured = strdup(urls);
	if (!configured)
		return -ENOMEM;

	request = (struct perf_debuginfod){ .urls = configured, .set = true };
	return 0;
}

/* For any command that has not called perf_debuginfod_setup() with a setting of its own. */
void perf_debuginfod__init(void)
{
	if (is_set_up)
		return;

	perf_debuginfod_setup(&request);
#ifdef HAVE_DEBUGINFOD_SUPPORT
	may_suggest = !request.set && inherited && *inherited;
#endif
}

/* A workload gets the environment that it would have had without perf. */
void perf_debuginfod__restore_env(void)
{
	if (inherited)
		setenv(URLS_VARIABLE, inherited, 1);
	else if (is_set_up)
		unsetenv(URLS_VARIABLE);
}

/* @name lacks a file that the user's servers might have. */
void perf_debuginfod__suggest(const char *name)
{
	if (!may_suggest)
		return;

	may_suggest = false;
	pr_warning("%s: no debug file was found, and the servers in DEBUGINFOD_URLS were not asked.\n"
		   "Use --debuginfod, or for every command 'perf config core.debuginfod=system'.\n",
		   name);
}
