// SPDX-License-Identifier: GPL-2.0
/*
 * libtracecmd skips the options that it does not know, and keeps the symbols' modules
 * to itself. Find both by stepping over the rest of a version 6 header.
 */
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/stat.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/sizes.h>

#include "ftrace/dat/attachments.h"

struct walk {
	int	fd;
	u64	offset;
	u64	size;
	bool	big_endian;
	u32	page_size;
	bool	from_perf;
	/* -ENODATA once the file has been found too short, or the reason that it cannot be read. */
	int	error;
};

/* Step over @size bytes, which are put in @buf unless that is NULL. */
static bool take(struct walk *walk, void *buf, u64 size)
{
	if (!walk->error && size > walk->size - walk->offset)
		walk->error = -ENODATA;
	if (!walk->error && buf && preadn(walk->fd, buf, size, walk->offset) != (ssize_t)size)
		walk->error = -EIO;
	if (!walk->error)
		walk->offset += size;

	return !walk->error;
}

static u64 take_number(struct walk *walk, size_t size)
{
	u8 bytes[sizeof(u64)];
	u64 number = 0;

	if (!take(walk, bytes, size))
		return 0;

	for (size_t i = 0; i < size; i++)
		number = number << 8 | bytes[walk->big_endian ? i : size - 1 - i];

	return number;
}

static void take_string(struct walk *walk, char *buf, size_t size)
{
	size_t len = 0;

	while (take(walk, buf + len, 1) && buf[len]) {
		if (++len == size)
			walk->error = -EBADMSG;
	}

	if (walk->error)
		*buf = '\0';
}

static void skip_block(struct walk *walk, size_t width)
{
	take(walk, NULL, take_number(walk, width));
}

static void skip_formats(struct walk *walk)
{
	for (u32 count = take_number(walk, 4); count && !walk->error; count--)
		skip_block(walk, 8);
}

static void give(struct walk *walk, const char *name, u64 size, dat_attachment_fn fn, void *arg)
{
	char *data;

	if (!walk->error && size > min_t(u64, walk->size - walk->offset, INT_MAX))
		walk->error = -ENODATA;
	if (walk->error)
		return;

	data = malloc(size + 1);
	if (!data)
		walk->error = -ENOMEM;
	if (!take(walk, data, size)) {
		free(data);
		return;
	}

	data[size] = '\0';
	walk->error = fn(arg, name, data, size);
}

static void take_options(struct walk *walk, dat_attachment_fn fn, void *arg)
{
	char name[NAME_MAX + 1];
	u16 kind;

	while ((kind = take_number(walk, 2))) {
		u64 end = take_number(walk, 4);

		end += walk->offset;
		if (kind != DAT_ATTACHMENT) {
			take(walk, NULL, end - walk->offset);
			continue;
		}

		take_string(walk, name, sizeof(name));
		walk->from_perf |= !strcmp(name, DAT_RUN);
		give(walk, name, end - walk->offset, fn, arg);
	}
}

/*
 * What never reached the disk reads as zeros, which the library takes for a page with no
 * events. perf saves no such page. Returns zero, or -EBADMSG if there is one.
 */
static int check_pages(const struct walk *walk, u64 start, u64 size)
{
	if (walk->page_size < SZ_4K || size % walk->page_size)
		return -EBADMSG;

	for (u64 page = start; page < start + size; page += walk->page_size) {
		u64 stamp;

		if (preadn(walk->fd, &stamp, sizeof(stamp), page) != sizeof(stamp))
			return -EIO;
		if (!stamp)
			return -EBADMSG;
	}

	return 0;
}

/*
 * Call @fn for each attachment of the trace.dat @fd. One of another version has none.
 * Returns what @fn does, or -ENODATA if the file is cut short, or -EBADMSG.
 */
int dat_attachments__read(int fd, dat_attachment_fn fn, void *arg)
{
	struct walk walk = { .fd = fd };
	char word[NAME_MAX + 1];
	struct stat file;
	u32 nr_cpus;

	if (fstat(fd, &file))
		return -errno;

	walk.size = file.st_size;
	take_string(&walk, word, sizeof(word));
	if (strcmp(word, DAT_MAGIC "6"))
		return walk.error;

	walk.big_endian = take_number(&walk, 1);
	/* The size of a long. */
	take(&walk, NULL, 1);
	walk.page_size = take_number(&walk, 4);

	/* The formats of a page, of an event's header, and of the tracers' records. */
	for (int i = 0; i < 2; i++) {
		take_string(&walk, word, sizeof(word));
		skip_block(&walk, 8);
	}
	skip_formats(&walk);

	for (u32 systems = take_number(&walk, 4); systems && !walk.error; systems--) {
		take_string(&walk, word, sizeof(word));
		skip_formats(&walk);
	}

	give(&walk, DAT_KALLSYMS, take_number(&walk, 4), fn, arg);

	/* printk_formats, saved_cmdlines, and the number of CPUs. */
	skip_block(&walk, 4);
	skip_block(&walk, 8);
	nr_cpus = take_number(&walk, 4);
	if (nr_cpus > GRAPH_MAX_CPUS)
		return -EBADMSG;

	take_string(&walk, word, sizeof(word));
	if (!strcmp(word, DAT_OPTIONS)) {
		take_options(&walk, fn, arg);
		take_string(&walk, word, sizeof(word));
	}

	/* The library would say on stdout that the pages are not all there. */
	for (; nr_cpus && !strcmp(word, DAT_FLYRECORD); nr_cpus--) {
		u64 start = take_number(&walk, 8), size = take_number(&walk, 8);

		if (size && (start > walk.size || size > walk.size - start))
			return -ENODATA;
		if (walk.from_perf && !walk.error)
			walk.error = check_pages(&walk, start, size);
	}

	return walk.error;
}
