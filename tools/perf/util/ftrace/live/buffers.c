// SPDX-License-Identifier: GPL-2.0
/* The ring buffer's pages, as the kernel wrote them. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/time64.h>

#include "cpumap.h"
#include "debug.h"
#include "ftrace/line.h"
#include "ftrace/live/buffers.h"
#include "rlimit.h"

/* How long a CPU that has come online may go unread. */
#define OFFLINE_MSECS	1000

static int open_buffer(const char *instance, int cpu)
{
	enum rlimit_action raised = NO_CHANGE;
	char path[PATH_MAX];
	int fd;

	scnprintf(path, sizeof(path), "%s/per_cpu/cpu%d/trace_pipe_raw", instance, cpu);
	do {
		fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	} while (fd < 0 && errno == EMFILE && rlimit__increase_nofile(&raised));

	return fd < 0 ? -errno : fd;
}

/* @instance is a directory, and stays the caller's. Returns -1 after a message. */
int ftrace_buffers__open(struct ftrace_buffers *buffers, const char *instance)
{
	int nr_cpus = min_t(int, cpu__max_cpu().cpu, GRAPH_MAX_CPUS);

	*buffers = (struct ftrace_buffers){
		.instance = instance,
		.fds	  = calloc(nr_cpus, sizeof(*buffers->fds)),
		.polled	  = calloc(nr_cpus, sizeof(*buffers->polled)),
	};

	for (int cpu = 0; buffers->fds && buffers->polled && cpu < nr_cpus; cpu++) {
		int fd = open_buffer(instance, cpu);

		if (fd < 0 && fd != -ENOENT)
			break;

		buffers->fds[cpu] = fd;
		buffers->polled[cpu] = (struct pollfd){ .fd = fd, .events = POLLIN };
		buffers->nr_cpus++;
	}

	if (buffers->nr_cpus == nr_cpus)
		return 0;

	pr_err("failed to open trace_pipe_raw: %m\n");
	ftrace_buffers__close(buffers);
	return -1;
}

/*
 * Sleep, with the mask @signals, until a buffer is filled to buffer_percent, or for
 * at most @msecs unless that is negative.
 */
void ftrace_buffers__wait(struct ftrace_buffers *buffers, int msecs, const sigset_t *signals)
{
	struct timespec limit;

	if (buffers->has_offline && msecs < 0)
		msecs = OFFLINE_MSECS;

	limit.tv_sec = msecs / MSEC_PER_SEC;
	limit.tv_nsec = msecs % MSEC_PER_SEC * NSEC_PER_MSEC;
	if (ppoll(buffers->polled, buffers->nr_cpus, msecs < 0 ? NULL : &limit, signals) <= 0)
		return;

	/* A CPU that has never been online has no buffer, and would end every wait. */
	for (int cpu = 0; cpu < buffers->nr_cpus; cpu++) {
		if (buffers->polled[cpu].revents & POLLERR) {
			buffers->polled[cpu].fd = -1;
			buffers->has_offline = true;
		}
	}
}

/* Read the CPU's next page, however little it has. Returns 1, or 0 if it has none, or an error. */
int ftrace_buffers__read(struct ftrace_buffers *buffers, int cpu, void *page)
{
	ssize_t n = buffers->fds[cpu] < 0 ? 0 : read(buffers->fds[cpu], page, page_size);

	if (n == (ssize_t)page_size)
		return 1;
	if (!n || (n < 0 && (errno == EAGAIN || errno == ENODEV)))
		return 0;
	if (n > 0)
		errno = EIO;

	pr_err("failed to read trace_pipe_raw: %m\n");
	return -EINVAL;
}

void ftrace_buffers__close(struct ftrace_buffers *buffers)
{
	for (int cpu = 0; cpu < buffers->nr_cpus; cpu++) {
		if (buffers->fds[cpu] >= 0)
			close(buffers->fds[cpu]);
	}

	free(buffers->fds);
	free(buffers->polled);
	*buffers = (struct ftrace_buffers){};
}
