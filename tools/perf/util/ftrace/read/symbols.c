// SPDX-License-Identifier: GPL-2.0
/*
 * The traced kernel's functions, named as that kernel would name them: with their
 * module, and by the first of several names for one address. libtraceevent's table
 * does neither, and "sys_read" must not turn into "__se_sys_read" between two runs.
 */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/string.h>

#include "ftrace/read/symbols.h"

static int compare(const void *first, const void *second)
{
	const struct graph_symbol *a = first, *b = second;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;

	/* As they came in the text. */
	return (a->name > b->name) - (a->name < b->name);
}

/* "c0100000 t name\t[module]" */
static bool parse_line(char *line, struct graph_symbol *symbol)
{
	char *module;

	symbol->start = strtoull(line, &line, 16);
	if (!symbol->start || line[0] != ' ' || !line[1] || !strchr("tTwW", line[1]) ||
	    line[2] != ' ')
		return false;

	symbol->name = line + 3;
	symbol->module = NULL;
	module = strstr(line, "\t[");
	if (module) {
		*module = '\0';
		module += 2;
		module[strcspn(module, "]")] = '\0';
		symbol->module = module;
	}

	/* ARM's mapping symbols, and the assembler's labels. */
	return *symbol->name != '$' && !strstarts(symbol->name, ".L");
}

/* Replace the table by that of @kallsyms, which is freed with it, or at once. */
int graph_symbols__parse(struct graph_symbols *symbols, char *kallsyms)
{
	struct graph_symbol *table;
	bool sorted = true;
	size_t lines = 1;

	for (const char *p = kallsyms; (p = strchr(p, '\n')); p++)
		lines++;

	table = calloc(lines, sizeof(*table));
	if (!table) {
		free(kallsyms);
		return -ENOMEM;
	}

	graph_symbols__exit(symbols);
	symbols->text = kallsyms;
	symbols->table = table;

	while (kallsyms) {
		struct graph_symbol *symbol = &table[symbols->nr];

		if (!parse_line(strsep(&kallsyms, "\n"), symbol))
			continue;

		if (!strcmp(symbol->name, "__irqentry_text_start"))
			symbols->irq_entry_start = symbol->start;
		else if (!strcmp(symbol->name, "__irqentry_text_end"))
			symbols->irq_entry_end = symbol->start;

		if (symbols->nr++ && symbol[-1].start > symbol->start)
			sorted = false;
	}

	if (!sorted)
		qsort(table, symbols->nr, sizeof(*table), compare);

	return 0;
}

/* The last symbol at or before @addr, or NULL. @size is up to the next, or zero for the last. */
const struct graph_symbol *graph_symbols__find(const struct graph_symbols *symbols, u64 addr,
					       u64 *size)
{
	const struct graph_symbol *table = symbols->table;
	size_t low = 0, high = symbols->nr;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (table[middle].start <= addr)
			low = middle + 1;
		else
			high = middle;
	}

	if (!low--)
		return NULL;

	*size = high < symbols->nr ? table[high].start - table[low].start : 0;
	while (low && table[low - 1].start == table[low].start)
		low--;

	return &table[low];
}

void graph_symbols__exit(struct graph_symbols *symbols)
{
	free(symbols->text);
	free(symbols->table);
	*symbols = (struct graph_symbols){};
}
