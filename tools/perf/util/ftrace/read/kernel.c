// SPDX-License-Identifier: GPL-2.0
/* Look up the traced kernel's events and addresses. */
#include <limits.h>
#include <stdlib.h>
#include <event-parse.h>
#include <api/fs/fs.h>
#include <api/fs/tracing_path.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "debug.h"
#include "ftrace/read/kernel.h"

/* No function is as long, so an address that far from a symbol is in some other code. */
#define MAX_FUNCTION	(256 << 10)

/* Returns NULL if the kernel has no such event, or its format was not saved. */
struct tep_event *graph_kernel__event(struct graph_kernel *kernel, const char *system,
				      const char *name)
{
	struct tep_event *event = tep_find_event_by_name(kernel->tep, system, name);
	char path[PATH_MAX], *format;
	size_t size;

	if (event || !kernel->running)
		return event;

	scnprintf(path, sizeof(path), "%s/events/%s/%s/format", tracing_path_mount(), system, name);
	if (filename__read_str(path, &format, &size))
		return NULL;

	tep_parse_event(kernel->tep, format, size, system);
	free(format);
	return tep_find_event_by_name(kernel->tep, system, name);
}

static bool find_symbol(struct graph_kernel *kernel, u64 addr, u64 max_offset,
			struct graph_symbol *symbol, u64 *size)
{
	const struct graph_symbol *found = graph_symbols__find(&kernel->symbols, addr, size);

	if (found && found->ambiguous) {
		if (!kernel->warned_of_ambiguous)
			pr_warning("Warning: more than one module has been at %#llx, so the functions there are shown as addresses.\n",
				   (unsigned long long)addr);

		kernel->warned_of_ambiguous = true;
		return false;
	}

	if (found) {
		*symbol = *found;
	} else if (!kernel->symbols.nr) {
		*size = 0;
		*symbol = (struct graph_symbol){
			.start = tep_find_function_address(kernel->tep, addr),
			.name  = tep_find_function(kernel->tep, addr),
		};
		found = symbol->name ? symbol : NULL;

		/* Of a system call's two names, the kernel prints the other. */
		if (found && strstarts(symbol->name, "__se_sys_"))
			symbol->name += strlen("__se_");
	}

	return found && addr - symbol->start <= max_offset;
}

/* As the kernel's %ps, if a function starts within @max_offset before @addr. Does one? */
bool graph_kernel__print_symbol(struct graph_kernel *kernel, u64 addr, u64 max_offset,
				struct trace_seq *out)
{
	struct graph_symbol symbol;
	u64 size;

	if (!find_symbol(kernel, addr, max_offset, &symbol, &size))
		return false;

	trace_seq_puts(out, symbol.name);
	if (symbol.module)
		trace_seq_printf(out, " [%s]", symbol.module);

	return true;
}

/* As the kernel's %pS. */
void graph_kernel__print_address(struct graph_kernel *kernel, u64 addr, struct trace_seq *out)
{
	struct graph_symbol symbol;
	u64 size;

	if (kernel->symbols.only_traceable ||
	    !find_symbol(kernel, addr, MAX_FUNCTION, &symbol, &size)) {
		trace_seq_printf(out, "%#llx", (unsigned long long)addr);
		return;
	}

	trace_seq_printf(out, "%s+0x%x", symbol.name, (unsigned int)(addr - symbol.start));
	if (size && size <= MAX_FUNCTION)
		trace_seq_printf(out, "/0x%x", (unsigned int)size);
	if (symbol.module)
		trace_seq_printf(out, " [%s]", symbol.module);
}

static char *resolve(void *arg, unsigned long long *addr, char **module)
{
	const struct graph_symbols *symbols = arg;
	u64 size;
	const struct graph_symbol *symbol = graph_symbols__find(symbols, *addr, &size);

	if (!symbol || symbol->ambiguous || symbols->only_traceable ||
	    *addr - symbol->start > MAX_FUNCTION)
		return NULL;

	*addr = symbol->start;
	*module = (char *)symbol->module;
	return (char *)symbol->name;
}

/* Have libtraceevent print the functions in events by the names that calls have. */
int graph_kernel__share_symbols(struct graph_kernel *kernel)
{
	return tep_set_function_resolver(kernel->tep, resolve, &kernel->symbols);
}
