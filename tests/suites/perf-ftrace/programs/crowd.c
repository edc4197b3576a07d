// SPDX-License-Identifier: GPL-2.0
/*
 * crowd: three threads on one CPU. Three times, "writer" sleeps, writes a byte to a pipe
 * and then computes. It has a real-time priority, so "reader", which the byte wakes, has
 * to wait for all of that. The first thread only waits for those two.
 *
 * crowd flood: the writer also makes many calls each time, while nothing else can run.
 */
#define _GNU_SOURCE
#include <err.h>
#include <pthread.h>
#include <sched.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

#define ROUNDS		3
#define SLEEP_NS	500000
#define WORK_NS		300000
#define FLOOD		300

static int ends[2];
static int extra_writes;

static long long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static void *writer(void *unused)
{
	struct sched_param param = { .sched_priority = 1 };

	prctl(PR_SET_NAME, "writer");
	if (sched_setscheduler(0, SCHED_FIFO, &param))
		err(1, "sched_setscheduler");

	for (int i = 0; i < ROUNDS; i++) {
		nanosleep(&(struct timespec){ .tv_nsec = SLEEP_NS }, NULL);
		if (write(ends[1], "x", 1) != 1)
			err(1, "write");

		for (int n = 0; n < extra_writes; n++) {
			if (write(ends[1], "", 0))
				err(1, "write");
		}

		for (long long end = now() + WORK_NS; now() < end; )
			;
	}

	/* Or the reader would wait for this thread's exit too. */
	usleep(10000);
	return unused;
}

static void *reader(void *unused)
{
	char byte;

	prctl(PR_SET_NAME, "reader");

	for (int i = 0; i < ROUNDS; i++) {
		if (read(ends[0], &byte, 1) != 1)
			err(1, "read");
	}

	return unused;
}

int main(int argc, char **argv)
{
	pthread_t threads[2];
	cpu_set_t first;

	if (argc > 1 && !strcmp(argv[1], "flood"))
		extra_writes = FLOOD;

	CPU_ZERO(&first);
	CPU_SET(0, &first);
	if (sched_setaffinity(0, sizeof(first), &first) || pipe(ends))
		err(1, "setup");

	/* The reader is asleep in read() by the time that the writer starts. */
	if (pthread_create(&threads[0], NULL, reader, NULL) || usleep(10000) ||
	    pthread_create(&threads[1], NULL, writer, NULL))
		errx(1, "pthread_create");

	pthread_join(threads[0], NULL);
	pthread_join(threads[1], NULL);
	return 0;
}
