// SPDX-License-Identifier: GPL-2.0
/*
 * Move the ring buffer's pages to a trace.dat, without looking at them. There each
 * CPU's pages are in one piece, so until the end they go to a file of their own, which
 * has no name. The output is made only then, and nothing is left if perf is killed.
 *
 * A device's disk is small. If it fills up, the recording ends early and is still whole.
 */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/sizes.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/dat/header.h"
#include "ftrace/live/recorder.h"
#include "rlimit.h"

/* How much is moved or copied at a time. */
#define CHUNK	SZ_1M

struct cpu_file {
	/* Negative until the CPU has had a page. */
	int			fd;
	u64			size;
};

struct graph_recorder {
	struct ftrace_buffers	*buffers;
	/* These outlast the buffers' files. */
	const char		*instance;
	int			nr_cpus;
	const char		*path;
	int			pipe[2];
	bool			disk_full;
	struct cpu_file		cpus[];
};

/* Beside the output, so that it is on the same disk. @name has PATH_MAX bytes. */
static int create_file(const char *path, char *name)
{
	enum rlimit_action raised = NO_CHANGE;
	int fd;

	do {
		scnprintf(name, PATH_MAX, "%s.XXXXXX", path);
		fd = mkostemp(name, O_CLOEXEC);
	} while (fd < 0 && errno == EMFILE && rlimit__increase_nofile(&raised));

	return fd;
}

static int cpu_file(struct graph_recorder *recorder, int cpu)
{
	int *fd = &recorder->cpus[cpu].fd;
	char name[PATH_MAX];

	if (*fd < 0) {
		*fd = create_file(recorder->path, name);
		if (*fd >= 0)
			unlink(name);
	}

	return *fd;
}

static int write_failed(const struct graph_recorder *recorder)
{
	pr_err("failed to write %s: %m\n", recorder->path);
	return -EINVAL;
}

/* Returns GRAPH_ENOUGH if the reason is that there is no more room. */
static int cpu_file_failed(struct graph_recorder *recorder, int cpu)
{
	if (errno != ENOSPC && errno != EDQUOT)
		return write_failed(recorder);

	recorder->cpus[cpu].size -= recorder->cpus[cpu].size % page_size;
	recorder->disk_full = true;
	return GRAPH_ENOUGH;
}

/* Move a pipeful of the CPU's full pages. @more is set if there were any. */
static int move_full_pages(struct graph_recorder *recorder, int cpu, bool *more)
{
	int buffer = recorder->buffers->fds[cpu];
	ssize_t left = buffer < 0 ? 0 : splice(buffer, NULL, recorder->pipe[1], NULL, CHUNK,
					       SPLICE_F_MOVE | SPLICE_F_NONBLOCK);

	if (left < 0 && errno != EAGAIN && errno != ENODEV && errno != EINTR) {
		pr_err("failed to read trace_pipe_raw: %m\n");
		return -EINVAL;
	}

	*more = left > 0;
	while (left > 0) {
		int fd = cpu_file(recorder, cpu);
		ssize_t n = fd < 0 ? -1 : splice(recorder->pipe[0], NULL, fd, NULL, left,
						 SPLICE_F_MOVE);

		if (n <= 0)
			return cpu_file_failed(recorder, cpu);

		recorder->cpus[cpu].size += n;
		left -= n;
	}

	return 0;
}

/* The kernel gives out the page that it was writing to only as a copy. */
static int copy_last_pages(struct graph_recorder *recorder, int cpu)
{
	void *page = malloc(page_size);
	int ret = -ENOMEM;

	while (page && (ret = ftrace_buffers__read(recorder->buffers, cpu, page)) > 0) {
		int fd = cpu_file(recorder, cpu);

		if (fd < 0 || writen(fd, page, page_size) < 0) {
			ret = cpu_file_failed(recorder, cpu);
			break;
		}

		recorder->cpus[cpu].size += page_size;
	}

	free(page);
	return ret;
}

/*
 * Move some of what is in the buffers or, once tracing has stopped, @all of it.
 * Returns zero, or GRAPH_ENOUGH if the disk is full, or an error after a message.
 */
int graph_recorder__move(struct graph_recorder *recorder, bool all)
{
	int ret = 0;

	for (int cpu = 0; !ret && cpu < recorder->nr_cpus; cpu++) {
		bool more;

		do {
			ret = move_full_pages(recorder, cpu, &more);
		} while (!ret && more && all);

		if (!ret && all)
			ret = copy_last_pages(recorder, cpu);
	}

	return ret;
}

/* Give up the last pages of the largest file, until the disk has room for @size more bytes. */
static void make_room(struct graph_recorder *recorder, int out, u64 size)
{
	struct statvfs disk;

	while (!fstatvfs(out, &disk) && disk.f_blocks &&
	       (u64)disk.f_bavail * disk.f_frsize < size) {
		struct cpu_file *largest = recorder->cpus;

		for (int cpu = 1; cpu < recorder->nr_cpus; cpu++) {
			if (recorder->cpus[cpu].size > largest->size)
				largest = &recorder->cpus[cpu];
		}

		if (largest->size <= CHUNK / 4)
			return;

		largest->size -= CHUNK / 4;
		recorder->disk_full = true;
		if (ftruncate(largest->fd, largest->size))
			return;
	}
}

/* The end goes first and is then cut off, so that the disk never holds much of it twice. */
static int move_file(const struct cpu_file *file, int out, u64 offset)
{
	for (u64 end = file->size; end; ) {
		u64 start = (end - 1) / CHUNK * CHUNK;
		off_t from = start;

		if (lseek(out, offset + start, SEEK_SET) < 0)
			return -1;

		while ((u64)from < end) {
			if (sendfile(out, file->fd, &from, end - from) <= 0)
				return -1;
		}

		/* 9p cannot do this to a file that has no name. */
		if (ftruncate(file->fd, start) && errno != ENOENT)
			return -1;
		end = start;
	}

	return 0;
}

static int write_output(struct graph_recorder *recorder, int out, struct graph_run *run, bool args)
{
	int nr_cpus = recorder->nr_cpus;
	struct dat_header_options opts = { recorder->instance, nr_cpus, args };
	size_t size, table_size = nr_cpus * 2 * sizeof(u64);
	char *header = dat_header__make(&opts, run, &size);
	u64 offset;
	int ret;

	if (header)
		make_room(recorder, out, size + table_size + 2 * CHUNK);

	/* The CPUs' records now end at different times. */
	if (header && recorder->disk_full) {
		run->end = 0;
		run->lost = max_t(u64, run->lost, 1);
		free(header);
		header = dat_header__make(&opts, run, &size);
	}

	ret = header && writen(out, header, size) >= 0 ? 0 : -1;
	free(header);
	offset = roundup(size + table_size, page_size);

	for (int cpu = 0; !ret && cpu < nr_cpus; cpu++) {
		u64 where[] = { offset, recorder->cpus[cpu].size };

		if (pwrite(out, where, sizeof(where), size + cpu * sizeof(where)) != sizeof(where))
			return -1;

		ret = move_file(&recorder->cpus[cpu], out, offset);
		offset += recorder->cpus[cpu].size;
	}

	if (!ret)
		pr_warning("[ perf ftrace record: Wrote %.3f MB to %s ]\n", offset / 1e6,
			   recorder->path);

	return ret;
}

/* As with perf record, a file that was there is kept, with ".old" after its name. */
static int put_in_place(const char *name, const char *path)
{
	char old[PATH_MAX];
	struct stat file;

	scnprintf(old, sizeof(old), "%s.old", path);
	if (!stat(path, &file) && file.st_size && rename(path, old))
		return -1;

	return rename(name, path);
}

/*
 * Write the output, while the instance is still there, though its buffers may be closed.
 * @args says that the calls have their arguments. Returns zero, or GRAPH_INCOMPLETE or an
 * error after a message.
 */
int graph_recorder__finish(struct graph_recorder *recorder, struct graph_run *run, bool args)
{
	char name[PATH_MAX];
	int out = create_file(recorder->path, name);
	int ret;

	if (out < 0)
		return write_failed(recorder);

	ret = write_output(recorder, out, run, args) ? write_failed(recorder) : 0;
	if ((close(out) || (!ret && put_in_place(name, recorder->path))) && !ret)
		ret = write_failed(recorder);
	if (ret)
		unlink(name);
	if (ret || !recorder->disk_full)
		return ret;

	pr_err("Warning: the disk is full, so the recording ends early.\n");
	return GRAPH_INCOMPLETE;
}

/* Both arguments stay the caller's. Returns NULL after a message. */
struct graph_recorder *graph_recorder__new(struct ftrace_buffers *buffers, const char *path)
{
	struct graph_recorder *recorder;
	struct stat file;

	if (!strcmp(path, "-") || (!stat(path, &file) && !S_ISREG(file.st_mode))) {
		pr_err("A recording has to go to an ordinary file, and '%s' is not one.\n", path);
		return NULL;
	}

	recorder = zalloc(sizeof(*recorder) + buffers->nr_cpus * sizeof(recorder->cpus[0]));
	if (!recorder || pipe2(recorder->pipe, O_CLOEXEC)) {
		pr_err("failed to start recording: %m\n");
		free(recorder);
		return NULL;
	}

	recorder->buffers = buffers;
	recorder->instance = buffers->instance;
	recorder->nr_cpus = buffers->nr_cpus;
	recorder->path = path;
	for (int cpu = 0; cpu < buffers->nr_cpus; cpu++)
		recorder->cpus[cpu].fd = -1;

	/* A smaller pipe only takes more calls. */
	fcntl(recorder->pipe[1], F_SETPIPE_SZ, CHUNK);

	/* Find out now if the directory cannot be written to. */
	if (cpu_file(recorder, 0) >= 0)
		return recorder;

	write_failed(recorder);
	graph_recorder__delete(recorder);
	return NULL;
}

void graph_recorder__delete(struct graph_recorder *recorder)
{
	if (!recorder)
		return;

	for (int cpu = 0; cpu < recorder->nr_cpus; cpu++) {
		if (recorder->cpus[cpu].fd >= 0)
			close(recorder->cpus[cpu].fd);
	}

	close(recorder->pipe[0]);
	close(recorder->pipe[1]);
	free(recorder);
}
