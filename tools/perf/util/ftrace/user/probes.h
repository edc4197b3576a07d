/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_PROBES_H
#define __PERF_FTRACE_USER_PROBES_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/types.h>

struct user_probe {
	/* The file, and the place in it. */
	int		fd;
	u64		offset;
	/* The function's, in struct graph_user_funcs. */
	u32		id;
	bool		only_entry;
	/* It is not to be placed. */
	bool		refused;
};

typedef bool (*user_done_fn)(void);

void user_probes__system(const char *instance, char *buf, size_t size);
int user_probes__check_kernel(void);
bool user_probes__take_thumb(const char *instance);
int user_probes__place(const char *instance, struct user_probe *probes, size_t nr,
		       user_done_fn is_done);
void user_probes__remove(const char *instance);

#endif /* __PERF_FTRACE_USER_PROBES_H */
