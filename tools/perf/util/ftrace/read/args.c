// SPDX-License-Identifier: GPL-2.0
/*
 * The tracer records a call's first few argument words. Given the prototype, print
 * them as the kernel would.
 *
 * On a 64-bit machine, each argument takes the next words. So it does on 32-bit ARM,
 * but there one that is aligned to eight bytes starts at an even word, and the address
 * for a struct result comes first.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <bpf/btf.h>
#include <event-parse.h>
#include <linux/kernel.h>
#include <linux/sizes.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "ftrace/read/args.h"
#include "ftrace/read/btf.h"

#define PAIR		8
/* Against BTF in which a type contains itself. */
#define MAX_MEMBERS	256
#define MAX_SIZE	SZ_64K

enum arg_form {
	ARG_UNKNOWN,
	ARG_VARIADIC,
	ARG_HEX,
	ARG_SIGNED,
	ARG_ENUM,
	ARG_FUNCTION,
	ARG_AGGREGATE,
};

struct arg {
	const char		*name;
	const struct btf_type	*type;
	enum arg_form		form;
	unsigned int		word;
	unsigned int		size;
};

struct graph_args {
	const struct btf	*types;
	unsigned int		word_size;
	int			result_words;
	unsigned int		nr;
	struct arg		args[];
};

/* Without its typedefs and qualifiers. NULL for void. */
static const struct btf_type *plain_type(const struct btf *types, __u32 id)
{
	int resolved = btf__resolve_type(types, id);

	return resolved > 0 ? btf__type_by_id(types, resolved) : NULL;
}

/* Negative if it is void or incomplete. */
static int size_of(const struct btf *types, __u32 id)
{
	__s64 size = btf__resolve_size(types, id);

	return size > MAX_SIZE ? -1 : size;
}

/* What C aligns the type to on ARM, or zero if its members are not where C would put them. */
static unsigned int arm_alignment(const struct btf *types, __u32 id, int *budget)
{
	const struct btf_type *type = plain_type(types, id);
	unsigned int align = 1, end = 0;
	int size = size_of(types, id);

	if (!type || size < 0 || --*budget < 0)
		return 0;
	if (btf_is_array(type))
		return arm_alignment(types, btf_array(type)->type, budget);
	if (!btf_is_composite(type))
		return min(size, PAIR);

	for (unsigned int i = 0; i < btf_vlen(type); i++) {
		__u32 member = btf_members(type)[i].type;
		unsigned int unit = 8 * arm_alignment(types, member, budget);
		unsigned int width = btf_member_bitfield_size(type, i);
		unsigned int at = btf_is_struct(type) ? end : 0;

		if (!unit)
			return 0;
		if (!width || at % unit + width > unit)
			at = roundup(at, unit);
		if (at != btf_member_bit_offset(type, i))
			return 0;

		at += width ?: 8U * size_of(types, member);
		end = max(end, at);
		align = max(align, unit / 8);
	}

	return type->size == roundup(DIV_ROUND_UP(end, 8), align) ? align : 0;
}

/* GCC passes a packed struct by the alignment of its bit fields' types. */
static bool has_wide_bit_field(const struct btf *types, const struct btf_type *type)
{
	for (unsigned int i = 0; btf_is_composite(type) && i < btf_vlen(type); i++) {
		if (btf_member_bitfield_size(type, i) &&
		    size_of(types, btf_members(type)[i].type) > 4)
			return true;
	}

	return false;
}

/* Where an argument starts on ARM if word @next is the first free one, or -1 if unknown. */
static int arm_first_word(const struct btf *types, __u32 id, int next)
{
	int size = size_of(types, id), budget = MAX_MEMBERS;
	unsigned int align;

	if (next % 2 == 0)
		return next;
	if (size % PAIR)
		return has_wide_bit_field(types, plain_type(types, id)) ? -1 : next;

	align = arm_alignment(types, id, &budget);
	if (!align || (!size && align == PAIR))
		return -1;

	return align == PAIR ? next + 1 : next;
}

static bool is_signed(const struct btf_type *type)
{
	return type && btf_is_int(type) && (btf_int_encoding(type) & BTF_INT_SIGNED);
}

/* A system call is compiled with a long for each word. Its event has the declared types. */
static bool is_declared_signed(struct graph_kernel *kernel, const struct btf *types,
			       const char *syscall, unsigned int n)
{
	struct tep_format_field *field = NULL;
	struct tep_event *event;
	const char *declared;
	char name[128];
	int id;

	scnprintf(name, sizeof(name), "sys_enter_%s", syscall);
	event = graph_kernel__event(kernel, "syscalls", name);
	if (event)
		field = event->format.fields;

	/* The call's number comes first. */
	for (n++; field && n; n--)
		field = field->next;
	if (!field)
		return false;

	declared = field->type + (strstarts(field->type, "const ") ? strlen("const ") : 0);
	if (!strcmp(declared, "int") || !strcmp(declared, "long"))
		return true;

	id = btf__find_by_name_kind(types, declared, BTF_KIND_TYPEDEF);
	return id > 0 && is_signed(plain_type(types, id));
}

static enum arg_form form_of(const struct btf *types, const struct btf_type *type)
{
	if (btf_is_ptr(type)) {
		const struct btf_type *target = plain_type(types, type->type);

		return target && btf_is_func_proto(target) ? ARG_FUNCTION : ARG_HEX;
	}

	if ((!btf_is_int(type) && !btf_is_any_enum(type)) || type->size > PAIR || !type->size)
		return ARG_AGGREGATE;
	if (btf_is_enum(type))
		return ARG_ENUM;

	return btf_is_enum64(type) || is_signed(type) ? ARG_SIGNED : ARG_HEX;
}

static int arm_result_words(const struct btf *types, __u32 id)
{
	const struct btf_type *type = plain_type(types, id);
	int size = size_of(types, id);

	if (!type)
		return 0;
	if (size < 0 || size > (btf_is_composite(type) ? 4 : PAIR))
		return -1;

	return DIV_ROUND_UP(size, 4);
}

/* Returns NULL if the prototype of @func is not known. */
struct graph_args *graph_args__new(struct graph_kernel *kernel, const char *func)
{
	const char *syscall = func + (strstarts(func, "__se_") ? strlen("__se_") : 0);
	const struct btf *types;
	const struct btf_type *proto = graph_btf__prototype(kernel->btf, func, &types);
	struct graph_args *args;
	int word = 0;
	bool arm;

	args = proto ? zalloc(sizeof(*args) + btf_vlen(proto) * sizeof(args->args[0])) : NULL;
	if (!args)
		return NULL;

	args->types = types;
	args->word_size = tep_get_long_size(kernel->tep);
	arm = args->word_size == 4 && graph_btf__has_function(kernel->btf, "arch_btf_arg_word");
	args->result_words = arm ? arm_result_words(types, proto->type) : 1;
	if (args->result_words < 0)
		word++;

	for (; args->nr < btf_vlen(proto); args->nr++) {
		const struct btf_param *param = &btf_params(proto)[args->nr];
		struct arg *arg = &args->args[args->nr];
		int size = size_of(types, param->type);

		arg->name = btf__name_by_offset(types, param->name_off) ?: "";
		arg->type = plain_type(types, param->type);
		if (!param->type)
			arg->form = ARG_VARIADIC;

		/* Other 32-bit machines each have their own way with a pair. */
		if (!arg->type || size < 0 || (!arm && args->word_size == 4 && size > 4))
			word = -1;
		if (arm && word >= 0)
			word = arm_first_word(types, param->type, word);
		if (word < 0)
			continue;

		arg->word = word;
		arg->size = size;
		arg->form = form_of(types, arg->type);
		word += DIV_ROUND_UP(arg->size, args->word_size);

		if (arm && arg->form == ARG_SIGNED && size == 4 && strstarts(syscall, "sys_") &&
		    !strcmp(btf__name_by_offset(types, arg->type->name_off) ?: "", "long int") &&
		    !is_declared_signed(kernel, types, syscall + strlen("sys_"), args->nr))
			arg->form = ARG_HEX;
	}

	return args;
}

/* How many words the result takes, or -1 if it is returned in memory. */
int graph_args__result_words(const struct graph_args *args)
{
	return args->result_words;
}

static void print_aggregate(const struct arg *arg, struct tep_handle *tep, unsigned int word_size,
			    const char *words, unsigned int nr_words, struct trace_seq *out)
{
	const char *kind = btf_is_struct(arg->type) ? "STRUCT" :
			   btf_is_union(arg->type) ? "UNION" :
			   btf_is_float(arg->type) ? "FLOAT" : "INT";

	trace_seq_printf(out, "(%s)[", kind);

	for (unsigned int i = 0; i * word_size < arg->size; i++) {
		char word[PAIR] = {};

		if (i)
			trace_seq_putc(out, ':');
		if (i == nr_words) {
			trace_seq_puts(out, "...");
			break;
		}

		/* What follows the end in its last word could be anything. */
		memcpy(word, words + i * word_size, min(word_size, arg->size - i * word_size));
		trace_seq_printf(out, "0x%llx", tep_read_number(tep, word, word_size));
	}

	trace_seq_putc(out, ']');
}

static void print_scalar(const struct graph_args *args, const struct arg *arg,
			 struct graph_kernel *kernel, u64 value, struct trace_seq *out)
{
	/* The rest of the register could be anything. */
	unsigned int spare = 64 - 8 * arg->size;
	s64 number = (s64)(value << spare) >> spare;

	value = value << spare >> spare;

	/* Bit 0 says that the function is in Thumb code. */
	if (arg->form == ARG_FUNCTION && graph_kernel__print_symbol(kernel, value, 1, out))
		return;

	if (arg->form != ARG_SIGNED && arg->form != ARG_ENUM) {
		trace_seq_printf(out, "0x%" PRIx64, value);
		return;
	}

	trace_seq_printf(out, "%" PRId64, number);

	for (unsigned int i = 0; arg->form == ARG_ENUM && i < btf_vlen(arg->type); i++) {
		const struct btf_enum *entry = &btf_enum(arg->type)[i];

		if (entry->val == number) {
			trace_seq_printf(out, " [%s]",
					 btf__name_by_offset(args->types, entry->name_off) ?: "");
			break;
		}
	}
}

void graph_args__print(const struct graph_args *args, struct graph_kernel *kernel,
		       const void *words, unsigned int nr_words, struct trace_seq *out)
{
	unsigned int word_size = args->word_size;

	for (const struct arg *arg = args->args; arg < args->args + args->nr; arg++) {
		unsigned int size = arg->size > word_size ? PAIR : word_size;
		const char *start = (const char *)words + arg->word * word_size;

		if (arg != args->args)
			trace_seq_puts(out, ", ");
		if (arg->form == ARG_VARIADIC || arg->word >= nr_words) {
			trace_seq_puts(out, "...");
			break;
		}

		trace_seq_puts(out, arg->name);
		trace_seq_putc(out, '=');

		if (arg->form == ARG_UNKNOWN)
			trace_seq_putc(out, '?');
		else if (arg->form == ARG_AGGREGATE)
			print_aggregate(arg, kernel->tep, word_size, start, nr_words - arg->word,
					out);
		else if (size > (nr_words - arg->word) * word_size)
			trace_seq_puts(out, "...");
		else
			print_scalar(args, arg, kernel, tep_read_number(kernel->tep, start, size),
				     out);
	}
}
