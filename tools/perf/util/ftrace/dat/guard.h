/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_GUARD_H
#define __PERF_FTRACE_DAT_GUARD_H

void dat_guard__start(const char *file);
const char *dat_guard__take_complaint(void);
void dat_guard__stop(void);

#endif /* __PERF_FTRACE_DAT_GUARD_H */
