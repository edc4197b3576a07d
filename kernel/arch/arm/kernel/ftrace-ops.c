// SPDX-License-Identifier: GPL-2.0-only
/*
 * The choice of the callback that the ftrace trampolines call.
 */

#include <linux/cache.h>
#include <linux/ftrace.h>

static struct ftrace_ops ftrace_walk_ops = {
	.func = arch_ftrace_ops_list_func,
};

/*
 * The trampolines call ftrace_caller_ops->func(). With a single pointer to
 * load, a task that is preempted there cannot pair one tracer's callback with
 * another's ftrace_ops.
 */
struct ftrace_ops *ftrace_caller_ops __read_mostly = &ftrace_walk_ops;

int ftrace_update_ftrace_func(ftrace_func_t func)
{
	struct ftrace_ops *ops = function_trace_op;

	/*
	 * The core asks for an ops' own callback only if that ops is the sole
	 * one and is never freed. Walking the list is right in any other case,
	 * as it is before any has been registered.
	 */
	if (!ops || func != ops->func)
		ops = &ftrace_walk_ops;

	WRITE_ONCE(ftrace_caller_ops, ops);

	return 0;
}
