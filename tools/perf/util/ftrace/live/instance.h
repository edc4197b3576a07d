/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_INSTANCE_H
#define __PERF_FTRACE_INSTANCE_H

#include <stddef.h>
#include <linux/types.h>

int ftrace_instance__create(char *path, size_t size);
void ftrace_instance__remove(const char *path);
int ftrace_instance__borrow(const char *file, const char *value);
int ftrace_instance__enable_events(const char *path, const char *pattern);
u64 ftrace_instance__lost_events(const char *path);
u64 ftrace_instance__now(const char *path);

#endif /* __PERF_FTRACE_INSTANCE_H */
