// SPDX-License-Identifier: GPL-2.0
/* Turn the arguments of --user into files, and the functions that are asked for in each. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/mman.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace.h"
#include "ftrace/user/choose.h"
#include "ftrace/user/find.h"
#include "string2.h"

static int no_memory(void)
{
	pr_err("Not enough memory\n");
	return -1;
}

static void delete_file(struct user_file *file)
{
	struct filter_entry *pattern, *next;

	list_for_each_entry_safe(pattern, next, &file->patterns, list)
		free(pattern);

	if (file->map != MAP_FAILED)
		munmap(file->map, file->stat.st_size);
	if (file->fd >= 0)
		close(file->fd);

	list_del(&file->list);
	user_elf__exit(&file->elf);
	free(file->choices);
	free(file);
}

/* A file is on the list once, however many names it is given. Returns NULL after a message. */
static struct user_file *get_file(struct list_head *files, const struct ftrace_user *user,
				  const char *name)
{
	struct user_file *file = zalloc(sizeof(*file)), *first;

	if (!file) {
		no_memory();
		return NULL;
	}

	file->map = MAP_FAILED;
	INIT_LIST_HEAD(&file->patterns);
	list_add_tail(&file->list, files);

	file->fd = user_find__file(user, name, file->path);
	if (file->fd < 0 || fstat(file->fd, &file->stat))
		return NULL;

	pr_debug("'%s' is %s\n", name, file->path);
	list_for_each_entry(first, files, list) {
		if (first != file && is_same_file(&first->stat, &file->stat)) {
			delete_file(file);
			return first;
		}
	}

	file->map = mmap(NULL, file->stat.st_size, PROT_READ, MAP_PRIVATE, file->fd, 0);
	if (file->map == MAP_FAILED) {
		pr_err("failed to map %s: %m\n", file->path);
		return NULL;
	}

	return user_elf__read(&file->elf, file->fd, file->path) ? NULL : file;
}

static int add_pattern(struct user_file *file, const char *pattern)
{
	const char *glob = pattern + (*pattern == '!');

	for (size_t i = 0; i < file->elf.nr; i++) {
		if (strglobmatch(file->elf.symbols[i].name, glob))
			return filter_entry__add(&file->patterns, pattern) ? no_memory() : 0;
	}

	if (file->elf.nr)
		pr_err("No function in %s matches '%s'. It may be inlined, or its symbol stripped.\n",
		       file->path, glob);
	else
		pr_err("%s has no symbols for its functions. Install its debug file, or do not strip it.\n",
		       file->path);

	return -1;
}

static int add_spec(struct list_head *files, const struct ftrace_user *user, char *spec)
{
	char *patterns = strrchr(spec, ':'), *pattern;
	struct user_file *file;

	if (!patterns || patterns == spec || !patterns[1]) {
		pr_err("'%s' does not name a file and its functions, as 'libc:str*' does.\n", spec);
		return -1;
	}

	if (patterns[-1] == ':') {
		pr_err("'%s' has a C++ name. Patterns match symbols as they are, so write 'A::b' as '*A*b*'.\n",
		       spec);
		return -1;
	}

	*patterns++ = '\0';
	file = get_file(files, user, spec);

	while (file && (pattern = strsep(&patterns, ","))) {
		if (add_pattern(file, pattern))
			return -1;
	}

	return file ? 0 : -1;
}

static bool matches(const struct user_file *file, const char *name, bool negated)
{
	struct filter_entry *pattern;

	list_for_each_entry(pattern, &file->patterns, list) {
		if ((*pattern->name == '!') == negated &&
		    strglobmatch(name, pattern->name + negated))
			return true;
	}

	return false;
}

/* "read" is better than "__read" and than "read64". */
static bool is_better(const char *name, const char *other)
{
	size_t underscores = strspn(name, "_"), others = strspn(other, "_");

	return underscores != others ? underscores < others : strlen(name) < strlen(other);
}

/* @nr symbols have one start. The function is @inside if that is in the middle of another. */
static void choose_function(struct user_file *file, const struct user_symbol *symbols, size_t nr,
			    bool inside)
{
	struct user_choice choice = {};

	for (const struct user_symbol *symbol = symbols; symbol < symbols + nr; symbol++) {
		if (matches(file, symbol->name, true))
			return;
		if (matches(file, symbol->name, false) &&
		    (!choice.symbol || is_better(symbol->name, choice.symbol->name)))
			choice.symbol = symbol;
	}

	if (!choice.symbol)
		return;

	if (inside || symbols->start == file->elf.entry)
		choice.verdict = USER_NOT_CALLED;
	else if (choice.symbol->indirect)
		choice.verdict = USER_INDIRECT;

	for (size_t i = 0; i < nr; i++)
		choice.verdict = max(choice.verdict, user_verdict__of_name(symbols[i].name));

	file->choices[file->nr++] = choice;
}

static int choose_functions(struct user_file *file)
{
	const struct user_symbol *symbol = file->elf.symbols, *last = symbol + file->elf.nr;
	u64 covered = 0;

	file->choices = calloc(file->elf.nr, sizeof(*file->choices));
	if (!file->choices)
		return no_memory();

	while (symbol < last) {
		const struct user_symbol *first = symbol;
		bool inside = first->start < covered;

		for (; symbol < last && symbol->start == first->start; symbol++)
			covered = max(covered, symbol->start + symbol->size);

		choose_function(file, first, symbol - first, inside);
	}

	if (file->nr)
		return 0;

	pr_err("The patterns leave no function of %s to trace.\n", file->path);
	return -1;
}

/* Returns -1 after a message. Either way, @files is to be deleted. */
int user_files__choose(struct list_head *files, const struct ftrace_user *user)
{
	struct filter_entry *spec;
	struct user_file *file;

	list_for_each_entry(spec, user->specs, list) {
		char *copy = strdup(spec->name);
		int ret = copy ? add_spec(files, user, copy) : no_memory();

		free(copy);
		if (ret)
			return ret;
	}

	list_for_each_entry(file, files, list) {
		if (choose_functions(file))
			return -1;
	}

	return 0;
}

void user_files__delete(struct list_head *files)
{
	struct user_file *file, *next;

	list_for_each_entry_safe(file, next, files, list)
		delete_file(file);
}
