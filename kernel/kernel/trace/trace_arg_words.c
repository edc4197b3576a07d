// SPDX-License-Identifier: GPL-2.0
/*
 * Function arguments and results that do not each take one word.
 * See CONFIG_HAVE_FUNCTION_ARG_WORDS.
 */
#include <linux/btf.h>
#include <linux/err.h>
#include <linux/kallsyms.h>
#include <linux/module.h>
#include <linux/string.h>
#include <linux/trace_seq.h>
#include <linux/unaligned.h>

#include "trace_arg_words.h"
#include "trace_btf.h"

/* What the compiler knows a system call as, less its name in kallsyms. */
#define SYSCALL_PREFIX		"__se_"
#define SYSCALL_PREFIX_LEN	(sizeof(SYSCALL_PREFIX) - 1)

/* A function of that name in some other module would misplace every argument. */
static const struct btf_type *find_proto_in(const char *module, const char *name,
					    struct btf **btf_p)
{
	const struct btf_type *proto = btf_find_func_proto_nowait(name, btf_p);

	if (proto && strcmp(btf_get_name(*btf_p), module)) {
		btf_put(*btf_p);
		return NULL;
	}

	return proto;
}

/*
 * As btf_find_func_proto(), for the function at @addr. @alias is another of its
 * names to try, or NULL.
 */
const struct btf_type *btf_find_func_proto_at(unsigned long addr, const char *alias,
					      struct btf **btf_p)
{
	char syscall[SYSCALL_PREFIX_LEN + KSYM_NAME_LEN] = SYSCALL_PREFIX;
	char *name = syscall + SYSCALL_PREFIX_LEN;
	char module[MODULE_NAME_LEN];
	const struct btf_type *proto;

	scoped_guard(rcu) {
		char *owner;

		if (!kallsyms_lookup(addr, NULL, NULL, &owner, name))
			return NULL;
		strscpy(module, owner ?: "vmlinux");
	}

	proto = alias ? find_proto_in(module, alias, btf_p) : NULL;
	if (!proto)
		proto = find_proto_in(module, name, btf_p);
	if (!proto && str_has_prefix(name, "sys_"))
		proto = find_proto_in(module, syscall, btf_p);

	return proto;
}

/*
 * SYSCALL_DEFINEx() compiles every one-word argument as a long, so that is what
 * BTF has. Is the @n'th argument of @func, of @type, one of those that is not
 * known to be a signed number?
 */
bool is_unsigned_syscall_arg(unsigned long func, const struct btf *btf,
			     const struct btf_type *type, int n)
{
	char symbol[KSYM_NAME_LEN];
	const char *name, *declared;
	s32 id;

	if (!btf_is_int(type) || strcmp(btf_name_by_offset(btf, type->name_off), "long int") ||
	    !kallsyms_lookup(func, NULL, NULL, NULL, symbol))
		return false;

	name = symbol + str_has_prefix(symbol, SYSCALL_PREFIX);
	if (!str_has_prefix(name, "sys_"))
		return false;

	declared = IS_ENABLED(CONFIG_FTRACE_SYSCALLS) ? get_syscall_arg_type(name, n) : NULL;
	if (!declared)
		return true;

	declared += str_has_prefix(declared, "const ");
	if (!strcmp(declared, "int") || !strcmp(declared, "long"))
		return false;

	id = btf_find_by_name_kind(btf, declared, BTF_KIND_TYPEDEF);
	if (id <= 0)
		return true;

	type = btf_type_skip_modifiers(btf, id, NULL);
	return !btf_is_int(type) || !(btf_int_encoding(type) & BTF_INT_SIGNED);
}

static void print_aggregate(struct trace_seq *s, const struct btf_type *type,
			    const unsigned long *words, unsigned int nr_words)
{
	trace_seq_printf(s, "(%s)[", btf_type_str(type));

	for (u32 i = 0; i * sizeof(long) < type->size; i++) {
		unsigned long word = 0;

		if (i)
			trace_seq_putc(s, ':');
		if (i == nr_words) {
			trace_seq_puts(s, "...");
			break;
		}

		/* What follows the end in its last word could be anything. */
		memcpy(&word, &words[i], min(sizeof(long), type->size - i * sizeof(long)));
		trace_seq_printf(s, "0x%lx", word);
	}

	trace_seq_putc(s, ']');
}

/*
 * Print an argument that is at the start of the @nr_words recorded @words.
 * Returns false, with nothing printed, for a scalar that is all in one word.
 */
bool print_arg_words(struct trace_seq *s, const struct btf_type *type,
		     const unsigned long *words, unsigned int nr_words)
{
	if (btf_is_ptr(type))
		return false;

	if (!btf_is_int(type) && !btf_is_any_enum(type))
		print_aggregate(s, type, words, nr_words);
	else if (type->size <= sizeof(long))
		return false;
	else if (nr_words < 2)
		trace_seq_puts(s, "...");
	else if (btf_is_int(type) && !(btf_int_encoding(type) & BTF_INT_SIGNED))
		trace_seq_printf(s, "0x%llx", get_unaligned((u64 *)words));
	else
		trace_seq_printf(s, "%lld", get_unaligned((s64 *)words));

	return true;
}

/*
 * Print the result of @func, given the two @words that it returned. Returns
 * false, with nothing printed, unless it is known not to be the first of them.
 */
bool print_result_words(struct trace_seq *s, unsigned long func,
			const unsigned long *words, bool hex)
{
	s64 value = get_unaligned((s64 *)words);
	const struct btf_type *proto;
	struct btf *btf;
	int nr_words;

	proto = btf_find_func_proto_at(func, NULL, &btf);
	if (!proto)
		return false;

	nr_words = arch_btf_result_words(btf, proto);
	btf_put(btf);

	if (nr_words < 0)
		trace_seq_puts(s, " ret=?");
	else if (nr_words < 2)
		return false;
	else if (!hex && value < 0 && value >= -MAX_ERRNO)
		trace_seq_printf(s, " ret=%lld", value);
	else
		trace_seq_printf(s, " ret=0x%llx", value);

	return true;
}
