/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LINUX_TRACE_CRASH_H
#define _LINUX_TRACE_CRASH_H

#ifdef CONFIG_TRACING
void tracing_stop_for_crash(void);
void tracing_stop_for_panic(void);
#else
static inline void tracing_stop_for_crash(void) { }
static inline void tracing_stop_for_panic(void) { }
#endif

#endif /* _LINUX_TRACE_CRASH_H */
