// SPDX-License-Identifier: GPL-2.0
/* Put the strings that the kernel has recorded into the text of a call's arguments. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "ftrace/calls.h"
#include "ftrace/views/strings.h"

#define SEPARATOR	", "

/* The end of the argument that starts at @p. A string in it can hold anything. */
static const char *end_of_arg(const char *p)
{
	for (bool quoted = false; *p && (quoted || *p != ','); p++) {
		if (*p == '"')
			quoted = !quoted;
		else if (*p == '\\' && p[1])
			p++;
	}

	return p;
}

/*
 * @list is "a=1, b=2" and from malloc(), or NULL. @arg is b="text". It takes the
 * place of the argument that has its name, or else is added at the end.
 */
int graph_strings__put(char **list, struct graph_text arg)
{
	size_t name_len = (const char *)memchr(arg.str, '=', arg.len) + 1 - arg.str;
	const char *old = *list ?: "", *start = old, *rest;
	char *new, *p;

	/* No call has as many. */
	if (strlen(old) + arg.len > GRAPH_MAX_LINE)
		return 0;

	while (*start && strncmp(start, arg.str, name_len)) {
		start = end_of_arg(start);
		start += strspn(start, SEPARATOR);
	}
	rest = end_of_arg(start);

	new = malloc(strlen(old) + strlen(SEPARATOR) + arg.len + 1);
	if (!new)
		return -ENOMEM;

	p = mempcpy(new, old, start - old);
	if (*old && !*start)
		p = stpcpy(p, SEPARATOR);
	graph_text__copy(arg, p, arg.len + 1);
	strcpy(p + arg.len, rest);

	free(*list);
	*list = new;
	return 0;
}
