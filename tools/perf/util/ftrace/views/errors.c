// SPDX-License-Identifier: GPL-2.0
/*
 * For each outermost call that fails, the chain of calls that handed its error
 * up. A call's link is the last of its children that returned the same error:
 * one before that was dealt with, or the function would not have gone on.
 *
 * But the tracer records a register, not a result. A function that returns
 * nothing leaves there what the call before it returned, and one whose result
 * has two words may be seen by half. BTF says which those are. Others are given
 * the error and hand it back, as link_path_walk() does, which their arguments
 * show. Short of those, a call is not believed if it merely repeats the one before,
 * and one that would cut a chain short is printed with that chain after it.
 *
 * The calls between irq_enter() and irq_exit() look like children too. With the
 * option funcgraph-irqs off, only the first of the two is traced, and what follows
 * it is real. So those calls wait until it is known which they are.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <linux/ctype.h>
#include <linux/err.h>
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "dwarf-regs.h"
#include "env.h"
#include "ftrace/read/btf.h"
#include "ftrace/views.h"
#include "ftrace/views/strings.h"

/* How many different errors of its children a call remembers. */
#define MAX_CHAINS	8
/* How many calls that may return nothing are listed before an earlier chain. */
#define MAX_DOUBTFUL	3

struct link {
	struct link		*next;
	const struct graph_func	*func;
	struct graph_result	result;
	/* @next is not its child, but the chain that stands if it returns none. */
	bool			or_else;
	/* How many more calls like it came between @next and it. */
	unsigned long		left_out;
	enum graph_returns	returns;
	/* The call before it left the same error in the register. */
	bool			repeats;
	/* The one that was postponed before it. */
	struct link		*postponed;
	char			*shown;
	char			args[];
};

struct error_call {
	/* The most recent first. */
	struct link		*chains[MAX_CHAINS];
	/* What the last child left in the register. */
	int			last_error;
	/* It has had an irq_enter(): the last link since then, and @last_error at that time. */
	bool			after_irq_enter;
	struct link		*postponed;
	int			error_before_irq;
	bool			damaged;
	char			*args;
	/* If it has strings: those, among the @args if they are to be printed. */
	char			*shown;
};

struct errors {
	struct graph_view		view;
	struct graph_errors_options	opts;
	struct graph_btf		*btf;
	u64				printed;
};

/* Those of include/linux/errno.h that a system call can end with, and two aliases. */
static const struct {
	int		error;
	const char	*name;
} more_names[] = {
	{ 512, "ERESTARTSYS" },
	{ 513, "ERESTARTNOINTR" },
	{ 514, "ERESTARTNOHAND" },
	{ 515, "ENOIOCTLCMD" },
	{ 516, "ERESTART_RESTARTBLOCK" },
	{ 517, "EPROBE_DEFER" },
	{ 524, "ENOTSUPP" },
	{ 529, "EIOCBQUEUED" },
	{ EAGAIN, "EWOULDBLOCK" },
	{ EOPNOTSUPP, "ENOTSUP" },
};

static const char *error_name(int error)
{
	const char *name = perf_env__arch_strerrno(EM_HOST, error);

	if (*name == 'E')
		return name;

	for (size_t i = 0; i < ARRAY_SIZE(more_names); i++) {
		if (more_names[i].error == error)
			return more_names[i].name;
	}

	return NULL;
}

/* Returns NULL if it has none. */
const char *graph_errors__name(int error)
{
	return error_name(error);
}

/* "EINVAL" or "22", with or without a minus. Returns 0 if it is neither. */
int graph_errors__number(const char *name)
{
	char *end;
	long n;

	if (*name == '-')
		name++;

	if (isdigit(*name)) {
		n = strtol(name, &end, 10);
		return *end || n > MAX_ERRNO ? 0 : n;
	}

	for (size_t i = 0; i < ARRAY_SIZE(more_names); i++) {
		if (!strcasecmp(name, more_names[i].name))
			return more_names[i].error;
	}

	for (n = 1; n <= MAX_ERRNO; n++) {
		if (error_name(n) && !strcasecmp(name, error_name(n)))
			return n;
	}

	return 0;
}

static void free_chain(struct link *link)
{
	while (link) {
		struct link *next = link->next;

		free(link->shown);
		free(link);
		link = next;
	}
}

static void drop_postponed(struct error_call *priv)
{
	while (priv->postponed) {
		struct link *link = priv->postponed;

		priv->postponed = link->postponed;
		free_chain(link);
	}
}

static void free_call(struct error_call *priv)
{
	drop_postponed(priv);
	for (int i = 0; i < MAX_CHAINS; i++)
		free_chain(priv->chains[i]);
	free(priv->args);
	free(priv->shown);
}

/*
 * Where the chain for @result is, or else where the oldest is. If the kernel
 * printed one in hex and the other not, one is a large number and not an error.
 */
static int find_chain(struct error_call *priv, const struct graph_result *result, bool *found)
{
	int i;

	for (i = 0; i < MAX_CHAINS && priv->chains[i]; i++) {
		*found = priv->chains[i]->result.error == result->error &&
			 priv->chains[i]->result.kernel_hex == result->kernel_hex;
		if (*found)
			return i;
	}

	*found = false;
	return min(i, MAX_CHAINS - 1);
}

static struct link *new_link(struct graph_call *call, const struct graph_line *line,
			     enum graph_returns returns)
{
	struct error_call *priv = graph_call__priv(call);
	const char *args = priv->args ?: "";
	struct link *link = zalloc(sizeof(*link) + strlen(args) + 1);
	bool found;
	int i;

	if (!link)
		return NULL;

	link->func = call->func;
	link->result = line->result;
	link->returns = returns;
	memcpy(link->args, args, strlen(args));
	link->shown = priv->shown;
	priv->shown = NULL;

	i = find_chain(priv, &line->result, &found);
	if (found) {
		link->next = priv->chains[i];
		priv->chains[i] = NULL;
	}

	return link;
}

/* Is @error among @args, as a signed number or as a pointer of either size? */
static bool was_given(const char *args, int error)
{
	for (const char *p = args; (p = strchr(p, '=')); p++) {
		u64 value = strtoull(p + 1, NULL, 0);

		if (value == (u64)-error || value == (u32)-error)
			return true;
	}

	return false;
}

/* The trace has only one of the two words of its result. */
static bool is_half(const struct link *link)
{
	return link->returns == GRAPH_RETURNS_HALF ||
	       (link->returns == GRAPH_RETURNS_WIDE && !link->result.by_kernel);
}

/* Nothing says that it returns a result at all, or that this is the whole of it. */
static bool is_unsure(const struct link *link)
{
	return link->returns == GRAPH_RETURNS_UNKNOWN || is_half(link);
}

/* Is @link a better source of its error than an earlier child that returned it too? */
static bool supersedes(const struct link *link)
{
	/* A void function that calls another such shows the same value all through. */
	if (is_unsure(link))
		return !link->repeats;

	if (link->next || *link->args)
		return true;

	return !link->repeats && link->returns != GRAPH_RETURNS_ARGUMENT;
}

/* Do not lose a chain of several calls to one that may have returned nothing. */
static void keep_as_alternative(struct link *link, struct link **earlier)
{
	struct link *oldest;

	if (!is_unsure(link) || link->next || !(*earlier)->next)
		return;

	link->or_else = true;
	link->next = *earlier;
	*earlier = NULL;

	for (int n = 1; n < MAX_DOUBTFUL && link->next->or_else; n++)
		link = link->next;

	oldest = link->next;
	if (oldest->or_else) {
		link->left_out = oldest->left_out + 1;
		link->next = oldest->next;
		oldest->next = NULL;
		free_chain(oldest);
	}
}

static void offer(struct error_call *parent, struct link *link)
{
	int error = link->result.error;
	bool found, believed;
	int i = find_chain(parent, &link->result, &found);

	/* Unless the error has been seen, -1 is more likely to be some other argument. */
	if (was_given(link->args, error) && (found || error != EPERM))
		believed = !found && link->next;
	else
		believed = !found || supersedes(link);

	if (!believed) {
		free_chain(link);
		return;
	}

	if (found)
		keep_as_alternative(link, &parent->chains[i]);

	free_chain(parent->chains[i]);
	memmove(parent->chains + 1, parent->chains, i * sizeof(parent->chains[0]));
	parent->chains[0] = link;
}

/* No irq_exit() has come, so the calls since irq_enter() were the function's own. */
static void offer_postponed(struct error_call *priv)
{
	struct link *link, *oldest = NULL;

	while ((link = priv->postponed)) {
		priv->postponed = link->postponed;
		link->postponed = oldest;
		oldest = link;
	}

	while ((link = oldest)) {
		oldest = link->postponed;
		offer(priv, link);
	}
}

static void take_interrupt(struct error_call *parent, enum graph_role role)
{
	if (role == GRAPH_IRQ_ENTER) {
		offer_postponed(parent);
		parent->after_irq_enter = true;
		parent->error_before_irq = parent->last_error;
	} else if (role == GRAPH_IRQ_EXIT && parent->after_irq_enter) {
		drop_postponed(parent);
		parent->after_irq_enter = false;
		parent->last_error = parent->error_before_irq;
	}
}

/* irq_exit() makes some calls once it no longer counts as an interrupt, so they are traced. */
static bool ends_interrupt(const struct error_call *parent, const struct graph_call *call)
{
	return parent->after_irq_enter && call->func->role == GRAPH_IRQ_TAIL;
}

/* Print the user functions among @call and its callers. Were there any? */
static bool print_user_calls(const struct graph_call *call)
{
	bool any = call && print_user_calls(call->parent);

	if (!call || call->func->role != GRAPH_USER)
		return any;

	printf("%s%s", any ? " > " : "# Called from ", call->func->name);
	return true;
}

static void print_chain(struct errors *errors, struct graph_task *task, struct graph_call *call,
			const struct link *link)
{
	int error = link->result.error;
	char who[64], name[32];

	if (error_name(error))
		scnprintf(name, sizeof(name), "%s", error_name(error));
	else
		scnprintf(name, sizeof(name), "%d", error);

	graph_task__describe(task, who, sizeof(who));
	printf("%s# %s failed with %s in %s\n", errors->printed++ ? "\n" : "",
	       link->func->name, name, who);
	if (print_user_calls(call->parent))
		putchar('\n');
	if (((struct error_call *)graph_call__priv(call))->damaged)
		printf("# Part of it is not in the trace, so the chain may be too short.\n");
	if (link->result.kernel_hex)
		printf("# It is in hex, so it is an error only if funcgraph-retval-hex was set.\n");

	for (int level = 0; link; link = link->next) {
		bool unsure = level && is_unsure(link) && (!link->next || link->or_else);

		printf("%*s%s(%s) = -%s%s\n", 2 * level, "", link->func->name,
		       link->shown ?: errors->opts.show_args ? link->args : "", name,
		       !unsure ? "" : is_half(link) ? " (if its other word agrees)" :
						      " (if it returns a value)");

		if (link->left_out)
			printf("%*s# Calls like it that are left out: %lu\n", 2 * level, "",
			       link->left_out);
		if (link->or_else)
			printf("%*s# If not, this earlier call had the error:\n", 2 * level, "");
		else
			level++;
	}

	fflush(stdout);
}

static int errors__enter(struct graph_view *view __maybe_unused,
			 struct graph_task *task __maybe_unused,
			 struct graph_call *call, const struct graph_line *line)
{
	struct error_call *priv = graph_call__priv(call);

	if (!line->args.len)
		return 0;

	priv->args = malloc(line->args.len + 1);
	if (!priv->args)
		return -ENOMEM;

	graph_text__copy(line->args, priv->args, line->args.len + 1);
	return 0;
}

static int errors__string(struct graph_view *view, struct graph_call *call,
			  const struct graph_line *line)
{
	struct errors *errors = container_of(view, struct errors, view);
	struct error_call *priv = graph_call__priv(call);

	if (!priv->shown && priv->args && errors->opts.show_args) {
		priv->shown = strdup(priv->args);
		if (!priv->shown)
			return -ENOMEM;
	}

	return graph_strings__put(&priv->shown, line->args);
}

static bool has_enough(struct errors *errors)
{
	return errors->opts.limit && errors->printed >= errors->opts.limit;
}

static int take_error(struct errors *errors, struct graph_task *task, struct graph_call *call,
		      const struct graph_line *line)
{
	enum graph_returns *returns = call->func->priv;
	struct link *link;

	if (!returns) {
		returns = malloc(sizeof(*returns));
		if (!returns)
			return -ENOMEM;

		*returns = graph_btf__returns(errors->btf, call->func->name);
		/* That gives back whatever the interrupted program had in the register. */
		if (strstr(call->func->name, "sigreturn"))
			*returns = GRAPH_RETURNS_NO_ERROR;
		call->func->priv = returns;
	}

	if (*returns == GRAPH_RETURNS_NO_ERROR)
		return 0;

	offer_postponed(graph_call__priv(call));
	link = new_link(call, line, *returns);
	if (!link)
		return -ENOMEM;

	if (call->level) {
		struct error_call *parent = graph_call__priv(call->parent);

		link->repeats = parent->last_error == link->result.error;
		if (parent->after_irq_enter) {
			link->postponed = parent->postponed;
			parent->postponed = link;
		} else {
			offer(parent, link);
		}
		return 0;
	}

	print_chain(errors, task, call, link);
	free_chain(link);

	return has_enough(errors) ? GRAPH_ENOUGH : 0;
}

static int errors__leave(struct graph_view *view, struct graph_task *task,
			 struct graph_call *call, const struct graph_line *line)
{
	struct errors *errors = container_of(view, struct errors, view);
	struct error_call *parent = call->level ? graph_call__priv(call->parent) : NULL;
	struct error_call *priv = graph_call__priv(call);
	int error = line->result.error;
	int ret = 0;

	priv->damaged |= !call->whole;

	errors->opts.decimal |= error && !line->result.kernel_hex;
	if (line->result.kernel_hex && errors->opts.decimal)
		error = 0;

	/* An interrupt gives nothing to the call that it interrupts. */
	if (parent && call->interrupt) {
		take_interrupt(parent, call->func->role);
	} else if (!parent || !ends_interrupt(parent, call)) {
		if (error && test_bit(error, errors->opts.wanted))
			ret = take_error(errors, task, call, line);
		if (parent) {
			parent->last_error = error;
			parent->damaged |= priv->damaged;
		}
	}

	free_call(priv);
	return ret;
}

static void errors__abandon(struct graph_view *view __maybe_unused,
			    struct graph_task *task __maybe_unused, struct graph_call *call)
{
	free_call(graph_call__priv(call));
}

static int errors__finish(struct graph_view *view, const struct graph_stats *stats)
{
	struct errors *errors = container_of(view, struct errors, view);

	if (stats->calls && !stats->results) {
		pr_err("The trace has no return values. Trace with the option funcgraph-retval.\n");
		return -EINVAL;
	}

	if (!errors->printed)
		pr_warning("No call failed%s.\n", errors->opts.any ? "" : " with that error");

	return 0;
}

static void errors__delete(struct graph_view *view)
{
	free(container_of(view, struct errors, view));
}

/* @btf may be NULL, and stays the caller's. */
struct graph_view *graph_errors__new(const struct graph_errors_options *opts,
				     struct graph_btf *btf)
{
	struct errors *errors = zalloc(sizeof(*errors));

	if (!errors)
		return NULL;

	errors->view = (struct graph_view){
		.call_size	= sizeof(struct error_call),
		.needs_args	= true,
		.needs_results	= true,
		.kernel_roots	= true,
		.enter		= errors__enter,
		.string		= errors__string,
		.leave		= errors__leave,
		.abandon	= errors__abandon,
		.finish		= errors__finish,
		.delete		= errors__delete,
	};
	errors->opts = *opts;
	errors->btf = btf;
	if (opts->any)
		bitmap_fill(errors->opts.wanted, MAX_ERRNO + 1);

	return &errors->view;
}
