/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_PROBE_BTF_H
#define __PERF_PROBE_BTF_H

#include <stdbool.h>

struct perf_probe_event;
struct probe_trace_event;

bool probe_btf__can_fetch(struct perf_probe_event *pev);
void probe_btf__explain(struct perf_probe_event *pev);
int probe_btf__convert(struct perf_probe_event *pev, struct probe_trace_event *tevs, int ntevs);

#endif /* __PERF_PROBE_BTF_H */
