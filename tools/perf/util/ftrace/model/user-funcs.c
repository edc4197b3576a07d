// SPDX-License-Identifier: GPL-2.0
/* The table of the user functions that are probed, and its lines in a recording. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/ctype.h>
#include <linux/kernel.h>

#include "ftrace/line.h"
#include "ftrace/user-funcs.h"

#define KEY_SYSTEM	"user-system"
#define KEY_FUNC	"user-func"
#define KEY_ENTRY	"user-entry"

/* The part of GRAPH_MAX_NAME that is for the file. */
#define MAX_FILE	64
/* The table grows by so many at a time. */
#define GROWTH		256

/*
 * The views print a name as it is, so it may have only what the text's parser lets through:
 * the characters of a symbol, and those in @also. Any other byte becomes '$' and its number.
 */
void graph_user_funcs__spell(char *buf, size_t size, const char *name, const char *also)
{
	size_t len = 0;

	for (; *name && len + strlen("$00") < size; name++) {
		if ((isascii(*name) && isalnum(*name)) || strchr("_.$", *name) ||
		    strchr(also, *name))
			buf[len++] = *name;
		else
			len += scnprintf(buf + len, size - len, "$%02x", (u8)*name);
	}

	buf[len] = '\0';
}

int graph_user_funcs__add(struct graph_user_funcs *funcs, const char *name, const char *file,
			  bool only_entry)
{
	char spelt_name[GRAPH_MAX_NAME - MAX_FILE - sizeof(" []")], spelt_file[MAX_FILE];
	struct graph_user_func *func;

	if (funcs->nr % GROWTH == 0) {
		func = reallocarray(funcs->table, funcs->nr + GROWTH, sizeof(*func));
		if (!func)
			return -ENOMEM;

		funcs->table = func;
	}

	graph_user_funcs__spell(spelt_name, sizeof(spelt_name), name, "");
	graph_user_funcs__spell(spelt_file, sizeof(spelt_file), file, "-+");

	func = &funcs->table[funcs->nr];
	func->only_entry = only_entry;
	if (asprintf(&func->name, "%s [%s]", spelt_name, spelt_file) < 0)
		return -ENOMEM;

	funcs->nr++;
	return 0;
}

void graph_user_funcs__print(const struct graph_user_funcs *funcs, FILE *out)
{
	if (funcs->nr)
		fprintf(out, KEY_SYSTEM " %s\n", funcs->system);

	for (u32 id = 0; id < funcs->nr; id++)
		fprintf(out, "%s %s\n", funcs->table[id].only_entry ? KEY_ENTRY : KEY_FUNC,
			funcs->table[id].name);
}

/* A @key that is not one of those above is skipped. Returns -EBADMSG for a damaged @value. */
int graph_user_funcs__parse(struct graph_user_funcs *funcs, const char *key, char *value)
{
	const char *name;

	if (!strcmp(key, KEY_SYSTEM))
		scnprintf(funcs->system, sizeof(funcs->system), "%s", value);
	if (strcmp(key, KEY_FUNC) && strcmp(key, KEY_ENTRY))
		return 0;

	name = strsep(&value, " ");
	if (!*name || !value || *value != '[' || value[strlen(value) - 1] != ']')
		return -EBADMSG;

	value[strlen(value) - 1] = '\0';
	return graph_user_funcs__add(funcs, name, value + 1, !strcmp(key, KEY_ENTRY));
}

void graph_user_funcs__exit(struct graph_user_funcs *funcs)
{
	for (u32 id = 0; id < funcs->nr; id++)
		free(funcs->table[id].name);

	free(funcs->table);
	*funcs = (struct graph_user_funcs){};
}
