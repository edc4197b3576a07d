// SPDX-License-Identifier: GPL-2.0
/*
 * call-cost one|mix|deep: the time that a workload takes with the tracer as it is
 * set up, and the events that it leaves, each as the median of many rounds.
 * call-cost a32|thumb: on ARM, the same for calls of a function in that instruction set.
 * call-cost offset a32|thumb: where that function is, for a uprobe.
 * call-cost write FILE TEXT: the time that one write takes.
 *
 * Under QEMU's -icount, a nanosecond is an instruction.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

#define TRACEFS	"/sys/kernel/tracing/"
#define FILE_TO_READ	"/tmp/call-cost"
#define DESCEND	"/sys/module/depth/parameters/descend"
#define ROUNDS	101

static void one(void)
{
	for (int i = 0; i < 200; i++)
		syscall(SYS_getppid);
}

static void mix(void)
{
	struct stat st;
	char text[64];

	for (int i = 0; i < 4; i++) {
		int fd = open(FILE_TO_READ, O_RDONLY);

		if (fd < 0 || read(fd, text, sizeof(text)) <= 0 || fstat(fd, &st) || close(fd))
			err(1, FILE_TO_READ);
	}
}

static void deep(void)
{
	int fd = open(DESCEND, O_RDONLY);
	char text[8];

	if (fd < 0 || read(fd, text, sizeof(text)) <= 0 || close(fd))
		err(1, DESCEND);
}

#ifdef __arm__
/* Each begins with a push, which a uprobe has to step. */
static __attribute__((noipa, target("arm"))) void in_a32(void)
{
	asm("" ::: "r4");
}

static __attribute__((noipa, target("thumb"))) void in_thumb(void)
{
	asm("" ::: "r4");
}

static void a32(void)
{
	for (int i = 0; i < 200; i++)
		in_a32();
}

static void thumb(void)
{
	for (int i = 0; i < 200; i++)
		in_thumb();
}

static int print_offset(const char *name)
{
	extern const char __executable_start[];

	printf("%#x\n", (char *)(strcmp(name, "a32") ? in_thumb : in_a32) - __executable_start);
	return 0;
}
#endif

static void put(const char *path, const char *text)
{
	FILE *file = fopen(path, "w");

	if (!file || fputs(text, file) < 0 || fclose(file))
		err(1, "%s", path);
}

static long long events_in_buffer(void)
{
	FILE *file = fopen(TRACEFS "per_cpu/cpu0/stats", "r");
	long long entries, overrun;

	if (!file || fscanf(file, "entries: %lld overrun: %lld", &entries, &overrun) != 2)
		errx(1, "cannot read the buffer's statistics");
	fclose(file);

	return entries + overrun;
}

static long long now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

static int compare(const void *a, const void *b)
{
	long long x = *(const long long *)a, y = *(const long long *)b;

	return (x > y) - (x < y);
}

static long long median(long long *values)
{
	qsort(values, ROUNDS, sizeof(*values), compare);
	return values[ROUNDS / 2];
}

static void (*workload_named(const char *name))(void)
{
	if (!strcmp(name, "one"))
		return one;
	if (!strcmp(name, "mix"))
		return mix;
#ifdef __arm__
	if (!strcmp(name, "a32"))
		return a32;
	if (!strcmp(name, "thumb"))
		return thumb;
#endif
	return strcmp(name, "deep") ? NULL : deep;
}

int main(int argc, char **argv)
{
	int tracing_on = open(TRACEFS "tracing_on", O_WRONLY);
	long long times[ROUNDS], events[ROUNDS];
	void (*workload)(void);

	if (argc == 4 && !strcmp(argv[1], "write")) {
		long long start = now();

		put(argv[2], argv[3]);
		printf("%lld\n", now() - start);
		return 0;
	}

#ifdef __arm__
	if (argc == 3 && !strcmp(argv[1], "offset"))
		return print_offset(argv[2]);
#endif

	workload = argc == 2 ? workload_named(argv[1]) : NULL;
	if (!workload)
		errx(2, "usage: call-cost one|mix|deep, or call-cost write FILE TEXT");
	put(FILE_TO_READ, "some text\n");

	for (int i = 0; i < ROUNDS; i++) {
		put(TRACEFS "trace", "");
		if (write(tracing_on, "1", 1) != 1)
			err(1, "tracing_on");

		times[i] = -now();
		workload();
		times[i] += now();

		if (write(tracing_on, "0", 1) != 1)
			err(1, "tracing_on");
		events[i] = events_in_buffer();
	}

	printf("%lld %lld\n", median(times), median(events));
	return 0;
}
