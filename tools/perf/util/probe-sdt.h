/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_PROBE_SDT_H
#define __PERF_PROBE_SDT_H

struct probe_trace_event;

void probe_sdt__prune_args(struct probe_trace_event *tevs, int ntevs);

#endif /* __PERF_PROBE_SDT_H */
