/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_BUFFERS_H
#define __PERF_FTRACE_BUFFERS_H

#include <poll.h>
#include <signal.h>
#include <stdbool.h>

/* The trace_pipe_raw of each of an instance's CPUs. All zero is none. */
struct ftrace_buffers {
	const char	*instance;
	int		nr_cpus;
	/* Negative for a number that is no CPU's. */
	int		*fds;
	struct pollfd	*polled;
	bool		has_offline;
};

int ftrace_buffers__open(struct ftrace_buffers *buffers, const char *instance);
void ftrace_buffers__wait(struct ftrace_buffers *buffers, int msecs, const sigset_t *signals);
int ftrace_buffers__read(struct ftrace_buffers *buffers, int cpu, void *page);
void ftrace_buffers__close(struct ftrace_buffers *buffers);

#endif /* __PERF_FTRACE_BUFFERS_H */
