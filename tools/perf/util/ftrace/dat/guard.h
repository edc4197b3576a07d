/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_GUARD_H
#define __PERF_FTRACE_DAT_GUARD_H

/* The seconds of CPU time that the library may take to open a file, and to fetch a record. */
#define DAT_OPEN_SECONDS	20
#define DAT_FETCH_SECONDS	3

void dat_guard__start(const char *file);
const char *dat_guard__take_complaint(void);
void dat_guard__allow(int seconds);
void dat_guard__stop(void);

#endif /* __PERF_FTRACE_DAT_GUARD_H */
