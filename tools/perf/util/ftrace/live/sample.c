// SPDX-License-Identifier: GPL-2.0
/*
 * Get the stack of a running task, by having a timer interrupt it. The event is the
 * CPU's and not the task's. To open one of those the kernel waits for a grace period,
 * which never comes if the task cannot be preempted.
 */
#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <internal/lib.h>
#include <linux/kernel.h>
#include <linux/perf_event.h>
#include <linux/ring_buffer.h>
#include <linux/string.h>
#include <linux/time64.h>

#include "ftrace/live/stacks.h"
#include "ftrace/live/system.h"
#include "perf-sys.h"

/* The task may have to share its CPU. */
#define MAX_TRIES	20
#define WAIT_MSECS	100

struct sample {
	struct perf_event_header	header;
	u32				tgid;
	u32				pid;
	u64				nr;
	u64				ips[];
};

/* The task may have been caught in the tracer, which is none of its own doing. */
static bool is_tracer(const char *name)
{
	static const char * const prefixes[] = {
		"ftrace_call", "ftrace_regs_call", "ftrace_graph_",
		"ftrace_return_", "ftrace_ops_", "arch_ftrace_ops_", "return_to_handler",
	};

	for (size_t i = 0; i < ARRAY_SIZE(prefixes); i++) {
		if (strstarts(name, prefixes[i]))
			return true;
	}

	return false;
}

static int add_frame(struct graph_frames *frames, const struct graph_symbols *symbols, u64 ip,
		     bool returned_to)
{
	char name[GRAPH_MAX_NAME + 64];
	const struct graph_symbol *symbol;
	size_t len;
	u64 size;

	/* Such a table would give any other function the name of the one before it. */
	if (symbols->only_traceable) {
		len = scnprintf(name, sizeof(name), "0x%" PRIx64, ip);
		return graph_frames__add(frames, (struct graph_text){ name, len });
	}

	/* A call may be a function's last instruction. */
	symbol = graph_symbols__find(symbols, ip - returned_to, &size);
	if (!symbol)
		return 0;

	if (is_tracer(symbol->name)) {
		graph_frames__drop_inner(frames, frames->nr);
		return 0;
	}

	len = scnprintf(name, sizeof(name), "%s+0x%" PRIx64, symbol->name, ip - symbol->start);
	if (symbol->module)
		len += scnprintf(name + len, sizeof(name) - len, " [%s]", symbol->module);

	return graph_frames__add(frames, (struct graph_text){ name, len });
}

static int take_sample(struct graph_stack *stack, struct graph_symbols *symbols,
		       const struct sample *sample)
{
	bool first = true;
	int ret = 0;

	if (sample->pid != (u32)stack->pid)
		return -EAGAIN;

	if ((sample->header.misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_USER) {
		stack->state = 'U';
		return 0;
	}

	if (!symbols->text) {
		char *kallsyms = ftrace_system__kallsyms(NULL);

		ret = kallsyms ? graph_symbols__parse(symbols, kallsyms) : 0;
	}

	for (u64 i = 0; !ret && i < sample->nr; i++) {
		if (sample->ips[i] >= (u64)PERF_CONTEXT_MAX)
			continue;

		ret = add_frame(&stack->frames, symbols, sample->ips[i], !first);
		first = false;
	}

	return ret;
}

/* Returns -EAGAIN if another task was running. */
static int sample_cpu(struct graph_stack *stack, int cpu, struct graph_symbols *symbols)
{
	struct perf_event_attr attr = {
		.type			= PERF_TYPE_SOFTWARE,
		.size			= sizeof(attr),
		.config			= PERF_COUNT_SW_CPU_CLOCK,
		.sample_period		= NSEC_PER_MSEC,
		.sample_type		= PERF_SAMPLE_TID | PERF_SAMPLE_CALLCHAIN,
		.disabled		= 1,
		.exclude_callchain_user	= 1,
		.wakeup_events		= 1,
	};
	struct pollfd event = { .events = POLLIN };
	struct perf_event_mmap_page *page;
	const struct sample *sample;
	int ret = 0;

	event.fd = sys_perf_event_open(&attr, -1, cpu, -1, PERF_FLAG_FD_CLOEXEC);
	if (event.fd < 0)
		return 0;

	page = mmap(NULL, 2 * page_size, PROT_READ | PROT_WRITE, MAP_SHARED, event.fd, 0);
	if (page != MAP_FAILED) {
		sample = (void *)page + page_size;

		if (!ioctl(event.fd, PERF_EVENT_IOC_REFRESH, 1) &&
		    poll(&event, 1, WAIT_MSECS) > 0 && ring_buffer_read_head(page) &&
		    sample->header.type == PERF_RECORD_SAMPLE)
			ret = take_sample(stack, symbols, sample);

		munmap(page, 2 * page_size);
	}

	close(event.fd);
	return ret;
}

/*
 * Fill in @stack's frames, if the task soon runs on @cpu and the kernel has perf events.
 * @symbols is read when it is first needed. The only error is -ENOMEM.
 */
int ftrace_sample__take(struct graph_stack *stack, int cpu, struct graph_symbols *symbols)
{
	for (int i = 0; i < MAX_TRIES; i++) {
		int ret = sample_cpu(stack, cpu, symbols);

		if (ret != -EAGAIN)
			return ret;
	}

	return 0;
}
