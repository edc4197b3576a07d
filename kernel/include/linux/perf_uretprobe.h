/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LINUX_PERF_URETPROBE_H
#define _LINUX_PERF_URETPROBE_H

#include <linux/sched.h>
#include <linux/uprobes.h>

struct perf_output_handle;

int perf_arch_uretprobe_reach(void);

#ifdef CONFIG_UPROBES
/* Is the current task inside a function whose return address a uretprobe has taken? */
static inline bool perf_uretprobe_pending(void)
{
	return unlikely(current->utask && READ_ONCE(current->utask->return_instances));
}

unsigned long perf_uretprobe_in_reg(unsigned long value, struct pt_regs *regs);
unsigned long perf_uretprobe_on_stack(unsigned long value, unsigned long slot);
unsigned long perf_uretprobe_of_frame(unsigned long value, unsigned long sp);
void perf_uretprobe_fix_dump(struct perf_output_handle *dump, unsigned long sp, u64 size);
#else
static inline bool perf_uretprobe_pending(void)
{
	return false;
}

static inline unsigned long perf_uretprobe_in_reg(unsigned long value, struct pt_regs *regs)
{
	return value;
}

static inline unsigned long perf_uretprobe_on_stack(unsigned long value, unsigned long slot)
{
	return value;
}

static inline unsigned long perf_uretprobe_of_frame(unsigned long value, unsigned long sp)
{
	return value;
}

static inline void
perf_uretprobe_fix_dump(struct perf_output_handle *dump, unsigned long sp, u64 size)
{
}
#endif

#endif /* _LINUX_PERF_URETPROBE_H */
