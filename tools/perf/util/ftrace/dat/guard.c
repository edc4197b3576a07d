// SPDX-License-Identifier: GPL-2.0
/*
 * libtracecmd and libtraceevent trust a file. On a damaged one they may crash, or log a
 * warning and then act as though the records had ended. Turn both into an error that
 * names the file.
 */
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>
#include <trace-cmd.h>
#include <event-utils.h>
#include <internal/lib.h>
#include <linux/kernel.h>

#include "ftrace/dat/guard.h"

static const int fatal[] = { SIGSEGV, SIGBUS, SIGFPE, SIGABRT };
static struct sigaction saved[ARRAY_SIZE(fatal)];

static const char *guarded;
static char complaint[128];
static bool complained;

/* The trace libraries log through this, which is weak so that a program can have its own. */
int tep_vprint(const char *name, enum tep_loglevel level, bool print_err, const char *fmt,
	       va_list args)
{
	if (!guarded)
		return __tep_vprint(name, level, print_err, fmt, args);

	if (!complained && !strcmp(name, "libtracecmd")) {
		vscnprintf(complaint, sizeof(complaint), fmt, args);
		complained = true;
	}

	return 0;
}

static void on_fatal_signal(int sig __maybe_unused)
{
	static const char text[] = " seems to be damaged: reading it caused a crash.\n";

	writen(STDERR_FILENO, guarded, strlen(guarded));
	writen(STDERR_FILENO, text, sizeof(text) - 1);
	_exit(255);
}

void dat_guard__start(const char *file)
{
	struct sigaction action = { .sa_handler = on_fatal_signal };

	guarded = file;
	complained = false;
	tracecmd_set_loglevel(TEP_LOG_WARNING);

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		sigaction(fatal[i], &action, &saved[i]);
}

/* The library's first warning since this was last called, or NULL. */
const char *dat_guard__take_complaint(void)
{
	bool had = complained;

	complained = false;
	return had ? complaint : NULL;
}

void dat_guard__stop(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		sigaction(fatal[i], &saved[i], NULL);

	guarded = NULL;
}
