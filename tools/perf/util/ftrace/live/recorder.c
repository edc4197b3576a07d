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
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/resource.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/sizes.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "ftrace/dat/header.h"
#include "ftrace/live/recorder.h"
#include "rlimit.h"

/* How much is taken from a buffer at a time. */
#define CHUNK	SZ_1M
/* How much is on the disk twice while the output is put together. */
#define STEP	SZ_128K

struct cpu_file {
	/* Negative until the CPU has had a page. */
	int			fd;
	u64			size;
};

struct graph_recorder {
	struct ftrace_buffers	*buffers;
	/* This outlasts the buffers' files. */
	int			nr_cpus;
	struct dat_header	header;
	char			path[PATH_MAX];
	int			pipe[2];
	/* A file that keeps room for the header, or negative. */
	int			reserve;
	/* The most that a file is known to be allowed. */
	u64			max_size;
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

static int create_nameless(const char *path)
{
	char name[PATH_MAX];
	int fd = create_file(path, name);

	if (fd >= 0)
		unlink(name);

	return fd;
}

static int cpu_file(struct graph_recorder *recorder, int cpu)
{
	int *fd = &recorder->cpus[cpu].fd;

	if (*fd < 0)
		*fd = create_nameless(recorder->path);

	return *fd;
}

static bool is_full(int error)
{
	return error == ENOSPC || error == EDQUOT || error == EFBIG;
}

static int write_failed(const struct graph_recorder *recorder)
{
	pr_err("failed to write %s: %m\n", recorder->path);
	return -EINVAL;
}

/* Returns GRAPH_ENOUGH if the reason is that there is no more room. */
static int cpu_file_failed(struct graph_recorder *recorder, int cpu)
{
	if (!is_full(errno))
		return write_failed(recorder);
	if (errno == EFBIG)
		recorder->max_size = recorder->cpus[cpu].size;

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

	dat_header__follow_modules(&recorder->header);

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

/* 9p cannot do this to a file that has no name. */
static int cut_file(const struct cpu_file *file, u64 size)
{
	return ftruncate(file->fd, size) && errno != ENOENT ? -1 : 0;
}

/* Give up the pages from @size on. */
static int shorten(struct graph_recorder *recorder, struct cpu_file *file, u64 size)
{
	file->size = size - size % page_size;
	recorder->disk_full = true;
	return cut_file(file, file->size);
}

/* By a fraction, so that few tries are needed however large it is. Fails if all are empty. */
static int shorten_largest(struct graph_recorder *recorder)
{
	struct cpu_file *largest = recorder->cpus;

	for (int cpu = 1; cpu < recorder->nr_cpus; cpu++) {
		if (recorder->cpus[cpu].size > largest->size)
			largest = &recorder->cpus[cpu];
	}

	return largest->size ? shorten(recorder, largest, largest->size - largest->size / 16) : -1;
}

static u64 size_of_pages(const struct graph_recorder *recorder)
{
	u64 size = 0;

	for (int cpu = 0; cpu < recorder->nr_cpus; cpu++)
		size += recorder->cpus[cpu].size;

	return size;
}

static int copy_range(int in, off_t from, u64 end, int out, u64 offset)
{
	if (lseek(out, offset + from, SEEK_SET) < 0)
		return -1;

	while ((u64)from < end) {
		if (sendfile(out, in, &from, end - from) <= 0)
			return -1;
	}

	return 0;
}

/*
 * The end goes first and is then cut off, so that the disk never holds much of it twice.
 * That takes holes, which FAT does not have. If there is no room, try again with less.
 */
static int move_file(struct graph_recorder *recorder, struct cpu_file *file, int out, u64 offset)
{
	for (u64 end = file->size; end; ) {
		u64 start = (end - 1) / STEP * STEP;

		if (!copy_range(file->fd, start, end, out, offset)) {
			if (cut_file(file, start))
				return -1;
			end = start;
			continue;
		}

		if (!is_full(errno) || ftruncate(out, offset) ||
		    shorten(recorder, file, end < file->size ? end : end - end / 8))
			return -1;
		end = file->size;
	}

	return 0;
}

/* With the table of where each CPU's pages are, if they begin at @offset. */
static int write_header(struct graph_recorder *recorder, int out, char *header, size_t size,
			u64 offset)
{
	if (lseek(out, 0, SEEK_SET) || writen(out, header, size) < 0)
		return -1;

	for (int cpu = 0; cpu < recorder->nr_cpus; cpu++) {
		u64 where[] = { offset, recorder->cpus[cpu].size };

		if (writen(out, where, sizeof(where)) < 0)
			return -1;

		offset += recorder->cpus[cpu].size;
	}

	return 0;
}

static u64 first_page(const struct graph_recorder *recorder, size_t header_size)
{
	return roundup(header_size + recorder->nr_cpus * 2 * sizeof(u64), page_size);
}

static int write_pages(struct graph_recorder *recorder, int out, char *header, size_t size)
{
	u64 offset = first_page(recorder, size);

	while (offset + size_of_pages(recorder) > recorder->max_size && !shorten_largest(recorder))
		;

	while (write_header(recorder, out, header, size, offset)) {
		if (!is_full(errno) || shorten_largest(recorder))
			return -1;
	}

	for (int cpu = 0; cpu < recorder->nr_cpus; cpu++) {
		if (move_file(recorder, &recorder->cpus[cpu], out, offset))
			return -1;

		offset += recorder->cpus[cpu].size;
	}

	return 0;
}

static int write_output(struct graph_recorder *recorder, int out, struct graph_run *run)
{
	size_t size;
	char *header = dat_header__make(&recorder->header, run, &size);
	u64 offset;
	int ret;

	if (!header)
		return -1;

	offset = first_page(recorder, size);
	ret = write_pages(recorder, out, header, size);

	/* The CPUs' records now end at different times. Saying so makes the header no longer. */
	if (!ret && recorder->disk_full) {
		run->end = 0;
		run->lost = max_t(u64, run->lost, 1);
		free(header);
		header = dat_header__make(&recorder->header, run, &size);
		ret = header && first_page(recorder, size) <= offset ?
		      write_header(recorder, out, header, size, offset) : -1;
	}

	free(header);

	/* After a power cut, the file is to be whole if it has its name. */
	if (ret || (fsync(out) && errno != EINVAL))
		return -1;

	pr_warning("[ perf ftrace record: Wrote %.3f MB to %s ]\n",
		   (offset + size_of_pages(recorder)) / 1e6, recorder->path);
	return 0;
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
 * Returns zero, or GRAPH_INCOMPLETE or an error after a message.
 */
int graph_recorder__finish(struct graph_recorder *recorder, struct graph_run *run)
{
	char name[PATH_MAX];
	int out, ret;

	close(recorder->reserve);
	recorder->reserve = -1;

	out = create_file(recorder->path, name);
	if (out < 0)
		return write_failed(recorder);

	ret = write_output(recorder, out, run) ? write_failed(recorder) : 0;
	if ((close(out) || (!ret && put_in_place(name, recorder->path))) && !ret)
		ret = write_failed(recorder);
	if (ret)
		unlink(name);
	if (ret || !recorder->disk_full)
		return ret;

	pr_err("Warning: the disk is full, or takes no larger file, so the recording ends early.\n");
	return GRAPH_INCOMPLETE;
}

/* rename() would replace a link, and not the file that it leads to. */
static int set_path(struct graph_recorder *recorder, const char *path)
{
	struct stat file;
	bool dangling;
	int fd;

	scnprintf(recorder->path, sizeof(recorder->path), "%s", path);
	if (lstat(path, &file) || !S_ISLNK(file.st_mode))
		return 0;

	/* It is for the kernel to say whether the link may be followed. */
	dangling = stat(path, &file);
	if (dangling) {
		fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
		if (fd < 0)
			return -1;
		close(fd);
	}

	if (!realpath(path, recorder->path))
		return -1;

	return dangling ? unlink(recorder->path) : 0;
}

/* Find out now if nothing could be saved, and keep the pages from taking the header's room. */
static int reserve_header(struct graph_recorder *recorder, const struct graph_run *run)
{
	char *header = NULL;
	size_t size;

	recorder->reserve = create_nameless(recorder->path);
	if (recorder->reserve >= 0 && !dat_header__start(&recorder->header))
		header = dat_header__make(&recorder->header, run, &size);
	if (!header)
		return write_failed(recorder);

	free(header);

	/* It grows by the tasks' names and stacks. */
	size += 2 * STEP;
	errno = posix_fallocate(recorder->reserve, 0, size);
	if (!is_full(errno))
		return 0;

	pr_err("%s needs %.3f MB before its first call: %m\n", recorder->path, size / 1e6);
	return -EINVAL;
}

/*
 * The events have to be enabled by now, and @buffers stays the caller's. @args says that
 * the calls will have their arguments. Returns NULL after a message.
 */
struct graph_recorder *graph_recorder__new(struct ftrace_buffers *buffers, const char *path,
					   const struct graph_run *run, bool args)
{
	struct graph_recorder *recorder;
	struct rlimit limit;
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
	recorder->nr_cpus = buffers->nr_cpus;
	recorder->header.instance = buffers->instance;
	recorder->header.nr_cpus = buffers->nr_cpus;
	recorder->header.args = args;
	recorder->reserve = -1;
	recorder->max_size = getrlimit(RLIMIT_FSIZE, &limit) ? RLIM_INFINITY : limit.rlim_cur;
	for (int cpu = 0; cpu < buffers->nr_cpus; cpu++)
		recorder->cpus[cpu].fd = -1;

	/* A smaller pipe only takes more calls. */
	fcntl(recorder->pipe[1], F_SETPIPE_SZ, CHUNK);

	/* EFBIG says it too, and the command is to go on. */
	signal(SIGXFSZ, SIG_IGN);

	if (set_path(recorder, path))
		write_failed(recorder);
	else if (!reserve_header(recorder, run))
		return recorder;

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

	if (recorder->reserve >= 0)
		close(recorder->reserve);

	dat_header__exit(&recorder->header);
	close(recorder->pipe[0]);
	close(recorder->pipe[1]);
	free(recorder);
}
