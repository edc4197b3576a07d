// SPDX-License-Identifier: GPL-2.0
/*
 * The traced kernel's functions, named as that kernel would name them: with their
 * module, and by the first of several names for one address. libtraceevent's table
 * does neither, and "sys_read" must not turn into "__se_sys_read" between two runs.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/sizes.h>
#include <linux/string.h>

#include "ftrace/read/symbols.h"

/* Modules that are loaded at the same time do not share a page, which is at least this. */
#define MODULE_ALIGN	SZ_4K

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

	symbol->ambiguous = line[3] == '?';
	symbol->name = line + 3 + symbol->ambiguous;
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
	symbols->only_traceable = strstarts(kallsyms, GRAPH_ONLY_TRACEABLE);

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

/* The entry of @symbols that is the same as a module's @symbol, or NULL. */
static const struct graph_symbol *find_same(const struct graph_symbols *symbols,
					    const struct graph_symbol *symbol)
{
	u64 size;
	const struct graph_symbol *same = graph_symbols__find(symbols, symbol->start, &size);

	for (; same && same < symbols->table + symbols->nr && same->start == symbol->start;
	     same++) {
		if (same->module && !strcmp(same->module, symbol->module) &&
		    !strcmp(same->name, symbol->name))
			return same;
	}

	return NULL;
}

static bool has_page_of(const struct graph_symbols *symbols, u64 addr)
{
	u64 size, last = addr | (MODULE_ALIGN - 1);
	const struct graph_symbol *symbol = graph_symbols__find(symbols, last, &size);

	return symbol && last - symbol->start < MODULE_ALIGN;
}

static void print_line(const struct graph_symbol *symbol, bool ambiguous, FILE *out)
{
	fprintf(out, "%llx t %s%s", (unsigned long long)symbol->start, ambiguous ? "?" : "",
		symbol->name);
	if (symbol->module)
		fprintf(out, "\t[%s]", symbol->module);
	fputc('\n', out);
}

static void print_merged(const struct graph_symbols *earlier, const struct graph_symbols *later,
			 FILE *out)
{
	const struct graph_symbol *symbol, *same;

	if (earlier->only_traceable || later->only_traceable)
		fputs(GRAPH_ONLY_TRACEABLE, out);

	for (symbol = later->table; symbol < later->table + later->nr; symbol++) {
		same = symbol->module ? find_same(earlier, symbol) : symbol;
		print_line(symbol, same ? same->ambiguous : has_page_of(earlier, symbol->start),
			   out);
	}

	for (symbol = earlier->table; symbol < earlier->table + earlier->nr; symbol++) {
		if (symbol->module && !find_same(later, symbol))
			print_line(symbol, symbol->ambiguous || has_page_of(later, symbol->start),
				   out);
	}
}

/*
 * Records outlast their module. Return the text of @kallsyms, which is freed, along with
 * the modules that only @earlier has. Returns NULL for want of memory.
 */
char *graph_symbols__merge(const struct graph_symbols *earlier, char *kallsyms)
{
	struct graph_symbols later = {};
	char *text = NULL;
	size_t size;
	FILE *out;
	bool ok;

	if (!earlier->nr)
		return kallsyms;
	if (graph_symbols__parse(&later, kallsyms))
		return NULL;

	out = open_memstream(&text, &size);
	if (out)
		print_merged(earlier, &later, out);

	graph_symbols__exit(&later);
	ok = out && !ferror(out);
	if (out && !fclose(out) && ok)
		return text;

	free(text);
	return NULL;
}

void graph_symbols__exit(struct graph_symbols *symbols)
{
	free(symbols->text);
	free(symbols->table);
	*symbols = (struct graph_symbols){};
}
