/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_PROBE_RETVAL_H
#define __PERF_PROBE_RETVAL_H

#include <stdbool.h>
#include <linux/types.h>

struct debuginfo;
struct probe_trace_event;

bool probe_retval__is_used(const struct probe_trace_event *tev);
int probe_retval__match(struct probe_trace_event *tev, const struct probe_trace_event *other);
int probe_retval__widen(struct probe_trace_event *tev, struct debuginfo *dbg, u64 addr);

#endif /* __PERF_PROBE_RETVAL_H */
