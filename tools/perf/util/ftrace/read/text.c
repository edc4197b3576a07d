// SPDX-License-Identifier: GPL-2.0
/* Cut a saved trace's text into lines, whatever it has been through since the kernel printed it. */
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "debug.h"
#include "ftrace/read/pstore.h"
#include "ftrace/read/text.h"

#define TAB_WIDTH	8

struct reader {
	struct graph_calls	*calls;
	struct graph_crash	*crash;
	struct graph_pstore	pstore;
	/* The length of what came before pstore's last header on its line. */
	size_t			margin;
	size_t			len;
	char			line[GRAPH_MAX_LINE + 1];
};

/* Undo a web page's no-break spaces, and a terminal's colours. Returns the new length. */
static size_t tidy(char *line)
{
	char *to = line;

	for (const char *from = line; *from; ) {
		const char *end = from;

		if (strstarts(from, "\033["))
			end += 2 + strspn(from + 2, "0123456789;");

		if (end != from && (*end == 'm' || *end == 'K')) {
			from = end + 1;
		} else if (strstarts(from, "\302\240")) {
			from += 2;
			*to++ = ' ';
		} else {
			*to++ = *from++;
		}
	}

	return to - line;
}

/* pstore and "dmesg -r" have the level of each message in front of it, as in "<4>". */
static const char *skip_level(const char *str)
{
	size_t digits = *str == '<' ? strspn(str + 1, "0123456789") : 0;

	return digits && str[1 + digits] == '>' ? str + digits + 2 : str;
}

static int give_line(void *arg, const char *str)
{
	struct reader *reader = arg;
	struct graph_line line;
	int ret;

	graph_line__parse(&line, str);
	ret = reader->crash ? graph_crash__take(reader->crash, str, &line) : 0;

	return ret ?: graph_calls__take(reader->calls, &line);
}

/* pstore's parts have to be put in order, so from the first on they are only collected. */
static int hold_line(struct reader *reader, const char *str, size_t len)
{
	const char *header = graph_pstore__find_header(str);
	struct graph_line line;

	if (header) {
		reader->margin = header - str;
		str = header;
	} else if (reader->margin < len && str[reader->margin] == '<') {
		str += reader->margin;
	}

	str = skip_level(str);
	graph_line__parse(&line, str);
	if (!graph_pstore__hold(&reader->pstore, str,
				line.kind == GRAPH_ENTRY || line.kind == GRAPH_LEAF))
		return 0;

	pr_err("Not enough memory\n");
	return -ENOMEM;
}

static int take_line(struct reader *reader, size_t len)
{
	struct graph_line line = { .kind = GRAPH_UNKNOWN };

	if (len <= GRAPH_MAX_LINE) {
		reader->line[len] = '\0';
		if (memchr(reader->line, 033, len) || memchr(reader->line, 0302, len))
			len = tidy(reader->line);
		while (len && reader->line[len - 1] == ' ')
			len--;
		reader->line[len] = '\0';

		if (reader->pstore.nr || graph_pstore__find_header(reader->line))
			return hold_line(reader, reader->line, len);

		return give_line(reader, skip_level(reader->line));
	}

	return graph_calls__take(reader->calls, &line);
}

/* Take the next part of the trace, which may end in the middle of a line. */
static int feed(struct reader *reader, const char *buf, size_t len)
{
	size_t used = reader->len;

	for (const char *end = buf + len; buf < end; buf++) {
		unsigned char c = *buf;

		if (likely(c > '\r') || (c && !strchr("\t\n\r", c))) {
			if (used <= GRAPH_MAX_LINE)
				reader->line[used++] = c;
		} else if (c == '\t') {
			/* An editor or a mailer has been at it. */
			for (int n = TAB_WIDTH - used % TAB_WIDTH; n && used <= GRAPH_MAX_LINE; n--)
				reader->line[used++] = ' ';
		} else if (c && used) {
			int ret = take_line(reader, used);

			if (ret)
				return ret;
			used = 0;
		}
	}

	reader->len = used;
	return 0;
}

/* Name the kinds of file that are likely to be given by mistake. */
static bool is_binary(const char *file, const char *start, size_t len)
{
	static const struct {
		const char *magic;
		const char *advice;
	} kinds[] = {
		{ "\027\010Dtracing", "a trace.dat, which cannot be piped. Name it with -i" },
		{ "PERFILE2", "from perf record. Use 'perf report'" },
		{ "\037\213", "compressed. Use 'zcat FILE | perf ftrace report -i -'" },
		{ "\3757zXZ", "compressed. Use 'xzcat FILE | perf ftrace report -i -'" },
		{ "(\265/\375", "compressed. Use 'zstdcat FILE | perf ftrace report -i -'" },
		{ "BZh", "compressed. Use 'bzcat FILE | perf ftrace report -i -'" },
		{ "\004\"M\030", "compressed. Use 'lz4cat FILE | perf ftrace report -i -'" },
		{ "PK\003\004", "a zip archive. Use 'unzip -p FILE | perf ftrace report -i -'" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		size_t magic_len = strlen(kinds[i].magic);

		if (len >= magic_len && !memcmp(start, kinds[i].magic, magic_len)) {
			pr_err("%s is not text: it is %s.\n", file, kinds[i].advice);
			return true;
		}
	}

	return false;
}

static int read_all(struct reader *reader, int fd, const char *file)
{
	char buf[65536];
	int ret = 0;

	for (bool first = true; !ret; first = false) {
		ssize_t n = read(fd, buf, sizeof(buf));

		if (n < 0)
			pr_err("failed to read %s: %m\n", file);
		if (n < 0 || (first && is_binary(file, buf, n)))
			return -EINVAL;
		if (!n)
			return reader->len ? take_line(reader, reader->len) : 0;

		ret = feed(reader, buf, n);
		if (ferror(stdout))
			return -EIO;
	}

	return ret;
}

/*
 * Give @calls all the lines that are in @fd, and @crash too unless that is NULL. @file is
 * for messages. Returns as graph_calls__take() does, or -EIO as soon as what a view prints
 * cannot be written.
 */
int graph_text__read(int fd, const char *file, struct graph_calls *calls,
		     struct graph_crash *crash)
{
	struct reader reader = { .calls = calls, .crash = crash };
	int ret = read_all(&reader, fd, file);

	if (!ret)
		ret = graph_pstore__replay(&reader.pstore, give_line, &reader);
	if (!ret && crash)
		graph_crash__print(crash);

	graph_pstore__exit(&reader.pstore);
	return ret;
}
