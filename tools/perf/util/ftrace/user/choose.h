/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_CHOOSE_H
#define __PERF_FTRACE_USER_CHOOSE_H

#include <limits.h>
#include <sys/stat.h>

#include "ftrace/user.h"
#include "ftrace/user/elf.h"
#include "ftrace/user/hazards.h"

/* A function that is asked for, under the best of its names. */
struct user_choice {
	const struct user_symbol	*symbol;
	enum user_verdict		verdict;
};

struct user_file {
	struct list_head	list;
	char			path[PATH_MAX];
	int			fd;
	struct stat		stat;
	struct user_elf		elf;
	/* All of it, in the kind of mapping that the kernel puts breakpoints in. */
	void			*map;
	/* Of filter_entry. */
	struct list_head	patterns;
	struct user_choice	*choices;
	size_t			nr;
	/* None of its functions' returns may be probed. */
	bool			only_entries;
};

int user_files__choose(struct list_head *files, const struct ftrace_user *user);
void user_files__delete(struct list_head *files);

static inline bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif /* __PERF_FTRACE_USER_CHOOSE_H */
