/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_SYSTEM_H
#define __PERF_FTRACE_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/compiler.h>
#include <linux/types.h>

__printf(2, 3) char *ftrace_system__read(size_t *size, const char *fmt, ...);
char *ftrace_system__kallsyms(size_t *size);
u64 ftrace_system__modules(void);
bool ftrace_system__shares_pids(void);

typedef int (*ftrace_event_fn)(void *arg, const char *system, const char *name);

int ftrace_system__walk_events(const char *instance, ftrace_event_fn fn, void *arg);

#endif /* __PERF_FTRACE_SYSTEM_H */
