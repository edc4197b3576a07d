/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_PROBE_THUMB_H
#define __PERF_PROBE_THUMB_H

struct perf_probe_event;
struct probe_trace_event;
struct probe_trace_point;

int probe_thumb__choose_sets(struct perf_probe_event *pev);
int probe_thumb__check_kernel(const struct probe_trace_event *tevs, int ntevs);
void probe_thumb__split_address(struct probe_trace_point *tp);

#endif /* __PERF_PROBE_THUMB_H */
