// SPDX-License-Identifier: GPL-2.0
/*
 * A probe slows down every process that runs its file, so none may outlast perf, even if that
 * is killed or crashes. A process of its own waits for a pipe to close, and then removes them.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <linux/sizes.h>

#include "debug.h"
#include "ftrace/user/janitor.h"
#include "ftrace/user/probes.h"

#define STACK_SIZE	SZ_128K

static const char *watched;
static int alive[2];
static pid_t janitor;

/* Others wait for perf's pipes to close, and for its lock on the instance. */
static void close_all_but(int kept)
{
	DIR *fds = opendir("/proc/self/fd");
	struct dirent *entry;

	close(alive[1]);
	while (fds && (entry = readdir(fds))) {
		int fd = atoi(entry->d_name);

		if (fd != kept && fd != dirfd(fds))
			close(fd);
	}
}

static int watch(void *arg __maybe_unused)
{
	sigset_t all;
	char byte;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setsid();
	prctl(PR_SET_NAME, "probe-janitor");
	close_all_but(alive[0]);

	/* A message might go to a file that has taken the number of stderr. */
	verbose = -1;
	if (!read(alive[0], &byte, 1))
		user_probes__remove(watched);

	_exit(0);
}

/* @instance stays the caller's. Returns -1 after a message. */
int user_janitor__start(const char *instance)
{
	char *stack = malloc(STACK_SIZE);

	watched = instance;
	janitor = -1;

	if (stack && !pipe2(alive, O_CLOEXEC)) {
		/* Unlike fork(), this sends no SIGCHLD, which would be taken for the command's. */
		janitor = clone(watch, stack + STACK_SIZE, 0, NULL);
		close(alive[0]);
		if (janitor < 0)
			close(alive[1]);
	}

	if (janitor < 0)
		pr_err("failed to start the process that removes the probes: %m\n");

	free(stack);
	return janitor < 0 ? -1 : 0;
}

/* Remove the probes, if there can be any. */
void user_janitor__finish(void)
{
	if (janitor <= 0)
		return;

	user_probes__remove(watched);
	kill(janitor, SIGKILL);
	close(alive[1]);
	while (waitpid(janitor, NULL, __WCLONE) < 0 && errno == EINTR)
		;

	janitor = 0;
}
