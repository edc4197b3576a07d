// SPDX-License-Identifier: GPL-2.0
/*
 * preempter: preempt a child that makes system calls. A long sleep lets it run,
 * and some of the short ones that follow end just as it gets the CPU back.
 */
#include <err.h>
#include <sched.h>
#include <signal.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define LONG_NS		12000
#define STEP_NS		23

static void sleep_ns(long ns)
{
	nanosleep(&(struct timespec){ .tv_nsec = ns }, NULL);
}

int main(void)
{
	struct sched_param param = { .sched_priority = 1 };
	pid_t child = fork();

	if (child < 0)
		err(1, "fork");
	while (!child)
		getppid();

	if (sched_setscheduler(0, SCHED_FIFO, &param))
		err(1, "sched_setscheduler");
	for (long ns = STEP_NS; ns < LONG_NS; ns += STEP_NS) {
		sleep_ns(LONG_NS + ns * 7 % LONG_NS);
		sleep_ns(ns);
	}

	kill(child, SIGKILL);
	wait(NULL);

	return 0;
}
