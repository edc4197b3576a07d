// SPDX-License-Identifier: GPL-2.0
/*
 * pstore saves the end of the kernel's log in files that each begin with a line such as
 * "Panic#2 Part1". Part1 has the last lines, Part2 those before, and so on. An oops and
 * the panic that follows it are saved apart, and so have much the same lines. People
 * join the files in any order.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/ctype.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "debug.h"
#include "ftrace/read/pstore.h"
#include "strbuf.h"

struct pstore_part {
	/* Which of the kernel's dumps it is from, and which part of that. */
	unsigned int	dump;
	unsigned int	number;
	/* Its place in the input. */
	size_t		index;
	bool		has_calls;
	/* Each ends in a null byte. The first is the header. */
	struct strbuf	lines;
};

/* Returns where the header starts, as a terminal may have put the time before it. Or NULL. */
static const char *parse_header(const char *str, unsigned int *dump, unsigned int *number)
{
	const char *hash = strrchr(str, '#'), *start = hash;
	int len = 0;

	while (hash && start > str && isalpha(start[-1]))
		start--;

	if (start == hash || sscanf(hash, "#%9u Part%9u%n", dump, number, &len) != 2 || hash[len])
		return NULL;

	return start;
}

const char *graph_pstore__find_header(const char *str)
{
	unsigned int dump, number;

	return parse_header(str, &dump, &number);
}

/* pstore can also be told to save the log at a reboot. */
bool graph_pstore__is_crash(const char *str)
{
	return (strstarts(str, "Oops#") || strstarts(str, "Panic#")) &&
	       graph_pstore__find_header(str);
}

/* Take a line. The first has to be a header, and none may have anything before it. */
int graph_pstore__hold(struct graph_pstore *pstore, const char *str, bool is_call)
{
	struct pstore_part next = { .index = pstore->nr, .lines = STRBUF_INIT }, *part;

	if (parse_header(str, &next.dump, &next.number)) {
		part = pstore->parts;

		/* There is room up to the next power of two. */
		if (!(pstore->nr & (pstore->nr - 1)))
			part = reallocarray(part, 2 * pstore->nr ?: 1, sizeof(*part));
		if (!part)
			return -ENOMEM;

		pstore->parts = part;
		pstore->parts[pstore->nr++] = next;
	}

	part = &pstore->parts[pstore->nr - 1];
	part->has_calls |= is_call;
	return strbuf_add(&part->lines, str, strlen(str) + 1) ? -ENOMEM : 0;
}

static int compare_parts(const void *first, const void *second)
{
	const struct pstore_part *a = first, *b = second;

	if (a->dump != b->dump)
		return a->dump < b->dump ? -1 : 1;
	if (a->number != b->number)
		return a->number > b->number ? -1 : 1;

	return a->index < b->index ? -1 : 1;
}

/* Could these parts of the same dump be of one boot? A prompt may follow the last of a file. */
static bool go_together(const struct pstore_part *a, const struct pstore_part *b)
{
	size_t len = a->number == b->number ? min(a->lines.len, b->lines.len) :
					      strcspn(a->lines.buf, "#") + 1;

	return len <= b->lines.len && !memcmp(a->lines.buf, b->lines.buf, len);
}

/* Each boot numbers its dumps from 1, and files stay until they are removed. */
static bool is_one_boot(const struct graph_pstore *pstore)
{
	for (size_t i = 1; i < pstore->nr; i++) {
		const struct pstore_part *a = &pstore->parts[i - 1], *b = a + 1;

		if (a->dump == b->dump && !go_together(a, b)) {
			pr_err("pstore's '%s' and '%s' are from different boots.\n"
			       "Give the files of only one boot. 'ls -l' shows when each was written.\n",
			       a->lines.buf, b->lines.buf);
			return false;
		}
	}

	return true;
}

/* The first that has calls. An oops' has more of them than that of its panic. */
static unsigned int choose_dump(const struct graph_pstore *pstore)
{
	for (size_t i = 0; i < pstore->nr; i++) {
		if (pstore->parts[i].has_calls)
			return pstore->parts[i].dump;
	}

	return pstore->parts[0].dump;
}

/* Give @fn the lines of one dump in the order of the log, until it returns other than zero. */
int graph_pstore__replay(struct graph_pstore *pstore, graph_pstore_fn fn, void *arg)
{
	const struct pstore_part *last = NULL;
	size_t left_out = 0;
	unsigned int dump;
	int ret = 0;

	if (!pstore->nr)
		return 0;

	qsort(pstore->parts, pstore->nr, sizeof(*pstore->parts), compare_parts);
	if (!is_one_boot(pstore))
		return -EINVAL;

	dump = choose_dump(pstore);

	for (size_t i = 0; !ret && i < pstore->nr; i++) {
		const struct pstore_part *part = &pstore->parts[i];
		const char *str = part->lines.buf, *end = str + part->lines.len;

		if (part->dump != dump || (last && part->number == last->number)) {
			left_out++;
			continue;
		}

		if (last && part->number != last->number - 1) {
			pr_warning("Warning: pstore's Part%u is missing.\n", last->number - 1);
			ret = fn(arg, "** printk messages dropped **");
		}

		/* Only the first header is of use, and the others would come in the middle. */
		if (last)
			str += strlen(str) + 1;
		for (; !ret && str < end; str += strlen(str) + 1)
			ret = fn(arg, str);

		last = part;
	}

	if (!ret && last->number > 1)
		pr_warning("Warning: pstore's Part1, which has the end of the log, is missing.\n");
	if (!ret && left_out)
		pr_warning("Note: only pstore's dump #%u is read, and %zu other parts are left out.\n",
			   dump, left_out);

	return ret;
}

void graph_pstore__exit(struct graph_pstore *pstore)
{
	for (size_t i = 0; i < pstore->nr; i++)
		strbuf_release(&pstore->parts[i].lines);

	free(pstore->parts);
}
