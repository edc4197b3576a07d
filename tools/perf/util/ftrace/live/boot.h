/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_BOOT_H
#define __PERF_FTRACE_BOOT_H

void ftrace_boot__print_cmdline(void);
int ftrace_boot__find_trace(const char **path);

#endif /* __PERF_FTRACE_BOOT_H */
