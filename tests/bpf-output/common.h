/* SPDX-License-Identifier: GPL-2.0 */
#include <stdbool.h>
#include <linux/bpf.h>
#include <perf/perf_bpf.h>

/* Nothing in a guest calls getsid() but programs/marks.c. */
#define ON_MARK SEC("tracepoint/syscalls/sys_enter_getsid")

#define MAP_OF(type_, name)					\
	struct {						\
		__uint(type, BPF_MAP_TYPE_PERF_EVENT_ARRAY);	\
		__type(value, type_);				\
	} name SEC(".maps")

#define RING_OF(type_, name)				\
	struct {					\
		__uint(type, BPF_MAP_TYPE_RINGBUF);	\
		__uint(max_entries, 4096);		\
		__type(value, type_);			\
	} name SEC(".maps")

static __always_inline void send(void *ctx, void *map, const void *data, __u64 size)
{
	bpf_perf_event_output(ctx, map, BPF_F_CURRENT_CPU, (void *)data, size);
}

char _license[] SEC("license") = "GPL";
