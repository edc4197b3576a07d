// SPDX-License-Identifier: GPL-2.0
/*
 * libtracecmd and libtraceevent trust a file. On a damaged one they may crash, or loop,
 * or log a warning and then act as though the records had ended. Turn each into an error
 * that names the file.
 */
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <unistd.h>
#include <sys/time.h>
#include <trace-cmd.h>
#include <event-utils.h>
#include <internal/lib.h>
#include <linux/kernel.h>

#include "ftrace/dat/guard.h"

static const int fatal[] = { SIGSEGV, SIGBUS, SIGFPE, SIGABRT };
static struct sigaction saved[ARRAY_SIZE(fatal)];
static struct sigaction saved_tick;
/* Zero while the library is not at work. */
static volatile sig_atomic_t seconds_left;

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

static void give_up(const char *text)
{
	writen(STDERR_FILENO, guarded, strlen(guarded));
	writen(STDERR_FILENO, text, strlen(text));
	_exit(255);
}

static void on_fatal_signal(int sig __maybe_unused)
{
	give_up(" seems to be damaged: reading it caused a crash.\n");
}

/* Only CPU time counts, so neither a slow disk nor a pager can bring this about. */
static void on_tick(int sig __maybe_unused)
{
	if (seconds_left && !--seconds_left)
		give_up(" seems to be damaged: reading it does not end.\n");
}

static void set_ticks(int seconds)
{
	struct itimerval timer = { .it_interval.tv_sec = seconds, .it_value.tv_sec = seconds };

	setitimer(ITIMER_VIRTUAL, &timer, NULL);
}

/* Give up if this is not called again within @seconds of CPU time, unless that is zero. */
void dat_guard__allow(int seconds)
{
	seconds_left = seconds;
}

void dat_guard__start(const char *file)
{
	struct sigaction action = { .sa_handler = on_fatal_signal };
	struct sigaction tick = { .sa_handler = on_tick, .sa_flags = SA_RESTART };

	guarded = file;
	complained = false;
	tracecmd_set_loglevel(TEP_LOG_WARNING);

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		sigaction(fatal[i], &action, &saved[i]);

	sigaction(SIGVTALRM, &tick, &saved_tick);
	set_ticks(1);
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
	set_ticks(0);
	sigaction(SIGVTALRM, &saved_tick, NULL);

	for (size_t i = 0; i < ARRAY_SIZE(fatal); i++)
		sigaction(fatal[i], &saved[i], NULL);

	guarded = NULL;
}
