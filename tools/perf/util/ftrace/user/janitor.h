/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_JANITOR_H
#define __PERF_FTRACE_USER_JANITOR_H

int user_janitor__start(const char *instance);
void user_janitor__finish(void);

#endif /* __PERF_FTRACE_USER_JANITOR_H */
