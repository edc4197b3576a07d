// SPDX-License-Identifier: GPL-2.0
/* Make lines of the graph tracer's entries and returns. Their text is as the kernel's. */
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <linux/ctype.h>
#include <linux/err.h>
#include <linux/hash.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "ftrace/read/args.h"
#include "ftrace/read/decode.h"

/* The tracer's call is in the prologue. Further from any symbol, the code's is not known. */
#define MAX_PROLOGUE	256
/* Every machine records as many, and fewer bytes than that are only padding. */
#define MIN_ARG_WORDS	4
/* With this, the model's sums of a few durations do not overflow. */
#define MAX_DURATION	BIT_ULL(58)

/* What is known of the function that has an address. */
struct graph_site {
	u64			addr;
	unsigned int		generation;
	struct graph_func	*func;
	size_t			name_len;
	bool			irq_entry;
	/* NULL if its prototype is not known, or of no use. */
	struct graph_args	*args;
};

static size_t hash_site(long key, void *ctx __maybe_unused)
{
	return ((const struct graph_site *)key)->addr;
}

static bool same_site(long a, long b, void *ctx __maybe_unused)
{
	return ((const struct graph_site *)a)->addr == ((const struct graph_site *)b)->addr;
}

static bool wants_results(const struct graph_records *records)
{
	return records->view->needs_results || (records->style.retval && records->view->needs_body);
}

static bool wants_args(const struct graph_records *records)
{
	return records->view->needs_args || records->view->needs_body;
}

/* The views print a name as it is, so it may have only what the text's parser lets through. */
static struct graph_text clean_name(struct trace_seq *name)
{
	size_t len = min_t(size_t, name->len, GRAPH_MAX_NAME);

	for (char *p = name->buffer; p < name->buffer + len; p++) {
		if (!(isascii(*p) && isalnum(*p)) && (!*p || !strchr("_.$ []-", *p)))
			*p = '?';
	}

	return (struct graph_text){ name->buffer, len };
}

static bool name_site(struct graph_records *records, struct graph_site *site)
{
	struct graph_kernel *kernel = records->kernel;
	struct trace_seq *name = &records->text;

	site->generation = kernel->generation;
	trace_seq_reset(name);

	if (!graph_kernel__print_symbol(kernel, site->addr, MAX_PROLOGUE, name) || !name->len)
		trace_seq_printf(name, "0x%" PRIx64, site->addr);

	site->func = name->len ? graph_calls__func(records->calls, clean_name(name)) : NULL;
	if (!site->func)
		return false;

	site->name_len = strlen(site->func->name);
	site->irq_entry = site->addr >= kernel->symbols.irq_entry_start &&
			  site->addr < kernel->symbols.irq_entry_end;

	zfree(&site->args);
	if (wants_args(records) || wants_results(records))
		site->args = graph_args__new(kernel, site->func->name);

	return true;
}

/* Returns NULL for want of memory. */
static noinline struct graph_site *look_up_site(struct graph_records *records, u64 addr)
{
	struct graph_site *site, key = { .addr = addr };

	if (!hashmap__find(&records->sites, &key, &site)) {
		site = zalloc(sizeof(*site));
		if (!site)
			return NULL;

		site->addr = addr;
		if (hashmap__add(&records->sites, site, site)) {
			free(site);
			return NULL;
		}
	}

	if (site->func && site->generation == records->kernel->generation)
		return site;

	return name_site(records, site) ? site : NULL;
}

static struct graph_site *find_site(struct graph_records *records, u64 addr)
{
	struct graph_site **site = &records->recent[hash_32(addr, GRAPH_RECENT_BITS)];

	if (!*site || (*site)->addr != addr)
		*site = look_up_site(records, addr);

	return *site;
}

/* Is @next the return of the call that @entry began? */
static bool is_return(struct graph_records *records, const struct tep_record *next,
		      const struct tep_record *entry, const struct graph_site *site,
		      const struct graph_line *line)
{
	const struct graph_call_format *exit = &records->exit;

	if (!next || next->missed_events || next->size < exit->size ||
	    (int)graph_field__read_as(u16, records, records->type, next) != exit->type ||
	    (int)graph_field__read_as(u32, records, records->pid, next) != line->pid ||
	    (int)graph_field__read_as(u32, records, exit->depth, next) != line->depth ||
	    graph_field__read_as(unsigned long, records, exit->func, next) != site->addr)
		return false;

	/* The task may have left this CPU in one call of the function, and come back in another. */
	return records->kernel->clock != GRAPH_CLOCK_LOCAL || records->style.no_sleep_time ||
	       graph_field__read_as(u64, records, exit->calltime, next) <=
	       entry->ts + NSEC_PER_USEC;
}

/* Set the line's result from @exit, and print it if the style has it. */
static void take_result(struct graph_records *records, const struct graph_site *site,
			const struct tep_record *exit, struct graph_line *line)
{
	struct graph_field field = records->exit.retval;
	int words = site->args ? graph_args__result_words(site->args) : 1;
	u64 value, extended;

	if (words == 2 && records->exit.retval2.offset == field.offset + 4) {
		field.size = 8;
		line->result.by_kernel = true;
	}

	value = graph_field__read(records, field, exit);

	/* An int in a wider register, or a long from a 32-bit machine. */
	extended = value <= UINT_MAX && !line->result.by_kernel ? (u64)(s32)value : value;

	line->result.present = true;
	if (words >= 0 && -extended <= MAX_ERRNO)
		line->result.error = -extended;

	if (!records->style.retval || !records->view->needs_body)
		return;

	if (words < 0)
		trace_seq_puts(&records->text, " ret=?");
	else if (line->result.error && !records->style.retval_hex)
		trace_seq_printf(&records->text, " ret=-%d", line->result.error);
	else
		trace_seq_printf(&records->text, " ret=0x%" PRIx64, value);
}

/* "name(arguments)". The line's args are left as an offset, for the text may still move. */
static size_t print_entry(struct graph_records *records, const struct graph_call_format *format,
			  const struct tep_record *entry, const struct graph_site *site,
			  struct graph_line *line)
{
	int words = format->args ? (entry->size - format->args) / format->func.size : 0;
	struct trace_seq *text = &records->text;
	size_t start;

	trace_seq_puts(text, site->func->name);
	trace_seq_putc(text, '(');
	start = text->len;

	if (words >= MIN_ARG_WORDS && site->args)
		graph_args__print(site->args, records->kernel, (char *)entry->data + format->args,
				  words, text);
	else if (words >= MIN_ARG_WORDS && !records->kernel->btf)
		records->lack_prototypes = true;

	line->args.len = text->len - start;
	trace_seq_putc(text, ')');
	return start;
}

/* Either of @entry and @exit may be NULL. */
static noinline int make_text(struct graph_records *records,
			      const struct graph_call_format *format,
			      const struct tep_record *entry, const struct tep_record *exit,
			      const struct graph_site *site, struct graph_line *line)
{
	bool result = exit && records->exit.retval.size && wants_results(records);
	bool retaddr = entry && format->retaddr.size && records->view->needs_body;
	bool comment = !entry || retaddr || (result && records->style.retval);
	struct trace_seq *text = &records->text;
	size_t args = 0;

	trace_seq_reset(text);
	line->args.len = 0;
	line->result = (struct graph_result){};

	if (entry) {
		args = print_entry(records, format, entry, site, line);
		trace_seq_puts(text, exit ? ";" : " {");
		if (comment)
			trace_seq_puts(text, " /*");
	} else {
		trace_seq_puts(text, "} /* ");
		trace_seq_puts(text, site->func->name);
	}

	if (retaddr) {
		trace_seq_puts(text, " <-");
		graph_kernel__print_address(records->kernel,
					    graph_field__read(records, format->retaddr, entry),
					    text);
	}
	if (result)
		take_result(records, site, exit, line);
	if (comment)
		trace_seq_puts(text, " */");

	trace_seq_terminate(text);
	line->args.str = text->buffer + args;
	line->body = (struct graph_text){ text->buffer, min_t(size_t, text->len, GRAPH_MAX_LINE) };

	return text->state == TRACE_SEQ__GOOD ? 0 : -ENOMEM;
}

/*
 * With funcgraph-irqs off, the kernel still records an interrupt's calls up to the
 * one that says it is an interrupt. It leaves them out only of its text.
 */
static bool is_hidden_interrupt(struct graph_cpu *cpu, const struct graph_line *line)
{
	bool hidden = cpu->hidden_depth || line->irq_entry;

	if (line->kind == GRAPH_ENTRY && line->irq_entry && !cpu->hidden_depth)
		cpu->hidden_depth = line->depth + 1;
	else if (line->kind == GRAPH_RETURN && line->depth < cpu->hidden_depth)
		cpu->hidden_depth = 0;

	return hidden;
}

/* Take the CPU's head. If the next is its return, that is taken too. */
static int take_call(struct graph_records *records, struct graph_cpu *cpu,
		     const struct graph_call_format *format, bool wants_text)
{
	const struct tep_record *record = cpu->head, *entry = NULL, *exit = NULL;
	struct graph_line *line = &cpu->line;
	struct graph_site *site;
	int ret = graph_records__start_line(records, cpu, record) ?:
		  graph_records__advance(records, cpu);

	if (ret)
		return ret;
	if (record->size < format->size)
		return -EBADMSG;

	line->depth = graph_field__read_as(u32, records, format->depth, record);
	if (line->depth < 0 || line->depth > GRAPH_MAX_DEPTH)
		return -EBADMSG;

	site = find_site(records,
			 graph_field__read_as(unsigned long, records, format->func, record));
	if (!site)
		return -ENOMEM;

	line->duration = -1;
	line->return_time = 0;
	line->func = site->func;
	line->name = (struct graph_text){ site->func->name, site->name_len };
	line->irq_entry = site->irq_entry;

	if (format == &records->exit) {
		exit = record;
		line->kind = GRAPH_RETURN;
	} else {
		entry = record;
		exit = is_return(records, cpu->head, entry, site, line) ? cpu->head : NULL;
		line->kind = exit ? GRAPH_LEAF : GRAPH_ENTRY;
	}

	if (exit) {
		u64 duration = graph_field__read_as(u64, records, records->exit.rettime, exit) -
			       graph_field__read_as(u64, records, records->exit.calltime, exit);

		/* The call ended on another CPU, whose clock is behind. */
		line->duration = duration > MAX_DURATION ? 0 : duration;
		if (entry && (line->columns & GRAPH_EXACT_TIME) &&
		    exit->ts - entry->ts <= MAX_DURATION)
			line->return_time = exit->ts;
	}

	if (wants_text)
		ret = make_text(records, format, entry, exit, site, line);
	if (!ret && !(records->style.no_irqs && is_hidden_interrupt(cpu, line)))
		ret = records->take(records->calls, line);
	if (!ret && line->kind == GRAPH_LEAF)
		ret = graph_records__advance(records, cpu);

	return ret;
}

/* Take the CPU's records up to the time @until, for as long as they are calls' and none is lost. */
int graph_records__take_calls(struct graph_records *records, struct graph_cpu *cpu, u64 until)
{
	bool wants_text = wants_args(records) || wants_results(records);
	int ret = 0;

	if (records->recent_generation != records->kernel->generation) {
		records->recent_generation = records->kernel->generation;
		memset(records->recent, 0, sizeof(records->recent));
	}

	while (!ret && cpu->head && cpu->head->ts <= until && !cpu->head->missed_events) {
		int type = graph_field__read_as(u16, records, records->type, cpu->head);
		const struct graph_call_format *format = graph_records__call_format(records, type);

		if (!format)
			break;

		ret = take_call(records, cpu, format, wants_text);
	}

	return ret;
}

/* Does the kernel have the record @name, with the fields that all such have? */
static bool find_format(struct graph_records *records, const char *name,
			struct graph_call_format *format)
{
	struct tep_event *event = graph_kernel__event(records->kernel, "ftrace", name);
	struct tep_format_field *args = event ? tep_find_field(event, "args") : NULL;

	format->type = -1;
	if (!event)
		return false;

	format->func = graph_field__find(event, "func", &format->size);
	format->depth = graph_field__find(event, "depth", &format->size);
	format->retaddr = graph_field__find(event, "retaddr", &format->size);
	format->retval = graph_field__find(event, "retval", &format->size);
	format->retval2 = graph_field__find(event, "retval2", &format->size);
	format->calltime = graph_field__find(event, "calltime", &format->size);
	format->rettime = graph_field__find(event, "rettime", &format->size);
	if (args && args->offset > 0)
		format->args = args->offset;

	if (format->func.size != tep_get_long_size(records->kernel->tep) || !format->depth.size ||
	    (format->retval2.size && format->retval2.size != 4))
		return false;

	format->type = event->id;
	return true;
}

/* Returns whether the kernel's formats will do. */
bool graph_records__init_calls(struct graph_records *records)
{
	hashmap__init(&records->sites, hash_site, same_site, NULL);
	find_format(records, "fgraph_retaddr_entry", &records->retaddr_entry);

	return find_format(records, "funcgraph_entry", &records->entry) &&
	       find_format(records, "funcgraph_exit", &records->exit) &&
	       records->exit.calltime.size && records->exit.rettime.size;
}

void graph_records__free_calls(struct graph_records *records)
{
	struct hashmap_entry *entry;
	size_t bucket;

	hashmap__for_each_entry(&records->sites, entry, bucket) {
		struct graph_site *site = entry->pvalue;

		free(site->args);
		free(site);
	}

	hashmap__clear(&records->sites);
}
