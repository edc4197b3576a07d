/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_FIND_H
#define __PERF_FTRACE_USER_FIND_H

#include "ftrace/user.h"

/* @path has PATH_MAX bytes. */
int user_find__file(const struct ftrace_user *user, const char *name, char *path);
int user_find__program(const char *name, char *path);

#endif /* __PERF_FTRACE_USER_FIND_H */
