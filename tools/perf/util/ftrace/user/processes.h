/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_PROCESSES_H
#define __PERF_FTRACE_USER_PROCESSES_H

#include <limits.h>

#include "ftrace/user/choose.h"

/* Why returns are not to be probed. */
struct user_hazard {
	/* NULL if they can be. */
	const char	*why;
	char		program[PATH_MAX];
	/* That program is not among those that are traced. */
	bool		of_other;
	/* Of all the files that have been added. */
	unsigned int	habits;
};

void user_hazard__add(struct user_hazard *hazard, unsigned int habits, const char *path,
		      bool old_arm);
void user_hazard__of_traced(struct user_hazard *hazard, const struct ftrace_user *user,
			    bool old_arm);
void user_hazard__of_others(struct user_hazard *hazard, const struct user_file *file,
			    bool old_arm);

#endif /* __PERF_FTRACE_USER_PROCESSES_H */
