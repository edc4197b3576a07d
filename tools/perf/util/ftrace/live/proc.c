// SPDX-License-Identifier: GPL-2.0
/*
 * Read a task's files in /proc, but not for ever. Several of them wait for as long as the
 * task is in the last part of execve(), and only a fatal signal ends that wait. So a thread
 * does the reading, and is left behind if it takes too long.
 */
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/live/stacks.h"
#include "ftrace/live/system.h"

#define PATIENCE_SECONDS	1

struct reader {
	pthread_cond_t	changed;
	/* What the thread is to read, or empty once it has. */
	char		path[PATH_MAX];
	char		*text;
	/* It is the thread's to free. */
	bool		dismissed;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct reader *current_reader;

static void *serve(void *arg)
{
	struct reader *reader = arg;

	pthread_mutex_lock(&lock);
	while (!reader->dismissed) {
		char *text;

		if (!*reader->path) {
			pthread_cond_wait(&reader->changed, &lock);
			continue;
		}

		pthread_mutex_unlock(&lock);
		text = ftrace_system__read(NULL, "%s", reader->path);
		pthread_mutex_lock(&lock);

		reader->text = text;
		*reader->path = '\0';
		pthread_cond_signal(&reader->changed);
	}
	pthread_mutex_unlock(&lock);

	pthread_cond_destroy(&reader->changed);
	free(reader->text);
	free(reader);
	return NULL;
}

static struct reader *start_reader(void)
{
	struct reader *reader = zalloc(sizeof(*reader));
	pthread_condattr_t attr;
	sigset_t all, old;
	pthread_t thread;
	int err;

	if (!reader)
		return NULL;

	pthread_condattr_init(&attr);
	pthread_condattr_setclock(&attr, CLOCK_MONOTONIC);
	pthread_cond_init(&reader->changed, &attr);
	pthread_condattr_destroy(&attr);

	/* Signals are for the main thread. */
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &old);
	err = pthread_create(&thread, NULL, serve, reader);
	pthread_sigmask(SIG_SETMASK, &old, NULL);

	if (err) {
		pthread_cond_destroy(&reader->changed);
		free(reader);
		return NULL;
	}

	pthread_detach(thread);
	return reader;
}

/* Let the thread end. Another read starts another. */
void ftrace_proc__stop(void)
{
	if (!current_reader)
		return;

	pthread_mutex_lock(&lock);
	current_reader->dismissed = true;
	pthread_cond_signal(&current_reader->changed);
	pthread_mutex_unlock(&lock);
	current_reader = NULL;
}

/* The text, to be free()d, or NULL. Sets @blocked on giving up, and does not try if it is set. */
char *ftrace_proc__read(const char *dir, const char *name, bool *blocked)
{
	struct timespec deadline;
	struct reader *reader;
	char *text;
	int err = 0;

	if (*blocked)
		return NULL;

	reader = current_reader ?: start_reader();
	if (!reader)
		return ftrace_system__read(NULL, "%s/%s", dir, name);

	current_reader = reader;
	clock_gettime(CLOCK_MONOTONIC, &deadline);
	deadline.tv_sec += PATIENCE_SECONDS;

	pthread_mutex_lock(&lock);
	scnprintf(reader->path, sizeof(reader->path), "%s/%s", dir, name);
	pthread_cond_signal(&reader->changed);
	while (*reader->path && !err)
		err = pthread_cond_timedwait(&reader->changed, &lock, &deadline);

	*blocked = *reader->path;
	text = reader->text;
	reader->text = NULL;
	pthread_mutex_unlock(&lock);

	if (*blocked)
		ftrace_proc__stop();

	return text;
}
