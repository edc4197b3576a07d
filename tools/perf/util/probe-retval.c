// SPDX-License-Identifier: GPL-2.0
/*
 * $retval on a 32-bit machine. To the kernel it is one register, which may be
 * only half of the result.
 */
#include <dwarf.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <linux/zalloc.h>

#include "debug.h"
#include "probe-finder.h"
#include "probe-location.h"
#include "probe-retval.h"

enum result {
	RESULT_UNKNOWN,
	RESULT_AS_IS,		/* There is nothing better than the kernel's register */
	RESULT_TWO_WORDS,
	RESULT_FLOAT,		/* In a floating-point register */
	RESULT_AMBIGUOUS,
};

static bool is_retval(const struct probe_trace_arg *arg)
{
	return !strcmp(arg->value, "$retval");
}

bool probe_retval__is_used(const struct probe_trace_event *tev)
{
	for (int i = 0; i < tev->nargs; i++) {
		if (is_retval(&tev->args[i]))
			return tev->point.retprobe;
	}

	return false;
}

static bool returns_float(Dwarf_Die *function)
{
	Dwarf_Attribute attr;
	Dwarf_Word encoding;
	Dwarf_Die type;

	return die_get_real_type(function, &type) && dwarf_attr(&type, DW_AT_encoding, &attr) &&
	       !dwarf_formudata(&attr, &encoding) && encoding == DW_ATE_float;
}

/* Fills in @loc for RESULT_TWO_WORDS. */
static enum result result_at(struct debuginfo *dbg, Dwarf_Addr addr, struct probe_location *loc)
{
	Dwarf_Die function;
	const Dwarf_Op *ops;
	int nops;

	if (!debuginfo__find_function_die(dbg, addr, &function) ||
	    probe_location__init(loc, &function))
		return RESULT_UNKNOWN;
	if (!loc->scalar || loc->word_size != 4)
		return RESULT_AS_IS;

	/* libdw knows only ARM's base standard. */
	if (loc->e_machine == EM_ARM && (loc->e_flags & EF_ARM_ABI_FLOAT_HARD) &&
	    returns_float(&function))
		return RESULT_FLOAT;
	if (loc->size != 8)
		return RESULT_AS_IS;

	nops = dwfl_module_return_value_location(dbg->mod, &function, &ops);
	if (nops <= 0)
		return RESULT_UNKNOWN;

	probe_location__parse(loc, NULL, ops, nops, NULL);
	return RESULT_TWO_WORDS;
}

/* The running kernel's addresses need not be those of its file, so go by @name. */
static enum result result_of(struct debuginfo *dbg, const char *name, struct probe_location *loc)
{
	int nr_syms = dwfl_module_getsymtab(dbg->mod);
	enum result result = RESULT_UNKNOWN;

	for (int i = 0; i < nr_syms; i++) {
		const char *found;
		enum result other;
		GElf_Addr addr;
		GElf_Sym sym;

		found = dwfl_module_getsym_info(dbg->mod, i, &sym, &addr, NULL, NULL, NULL);
		if (!found || GELF_ST_TYPE(sym.st_info) != STT_FUNC || strcmp(found, name))
			continue;

		other = result_at(dbg, addr - dbg->bias, loc);
		if (other == RESULT_UNKNOWN)
			continue;
		if (result != RESULT_UNKNOWN && result != other)
			return RESULT_AMBIGUOUS;

		result = other;
	}

	return result;
}

static int fetch_both_words(struct probe_trace_arg *arg, const struct probe_location *loc)
{
	int ret;

	arg->ref = zalloc(sizeof(*arg->ref));
	if (!arg->type)
		arg->type = strdup("x64");
	if (!arg->ref || !arg->type)
		return -ENOMEM;

	ret = probe_location__fetch(loc, arg, /*is_member=*/false);
	probe_location__explain("$retval", ret);
	return ret;
}

/* The probes of one event must agree on types, so widen @tev's where @other's are wide. */
int probe_retval__match(struct probe_trace_event *tev, const struct probe_trace_event *other)
{
	for (int i = 0; i < tev->nargs && i < other->nargs; i++) {
		struct probe_trace_arg *arg = &tev->args[i];

		if (!is_retval(arg) || arg->type || !other->args[i].type)
			continue;

		arg->type = strdup(other->args[i].type);
		if (!arg->type)
			return -ENOMEM;
	}

	return 0;
}

/*
 * Make each $retval of @tev fetch the whole result. @dbg may be NULL. @addr is the
 * function's address in it, and is not used for a kernel function that has a name.
 */
int probe_retval__widen(struct probe_trace_event *tev, struct debuginfo *dbg, u64 addr)
{
	const char *name = tev->point.realname;
	enum result result = RESULT_UNKNOWN;
	struct probe_location loc;
	int ret = 0;

	if (dbg)
		result = name && !tev->uprobes ? result_of(dbg, name, &loc) :
						 result_at(dbg, addr, &loc);
	name = name ?: "the function";

	for (int i = 0; i < tev->nargs && !ret; i++) {
		struct probe_trace_arg *arg = &tev->args[i];
		bool wide = arg->type && strstr(arg->type, "64");

		if (!is_retval(arg))
			continue;

		if (result == RESULT_FLOAT) {
			pr_err("The result of %s is in a floating-point register, which a probe cannot fetch.\n",
			       name);
			ret = -ENOTSUP;
		} else if (result == RESULT_UNKNOWN && wide && tev->uprobes) {
			pr_warning("With no debuginfo for %s, $retval has only the first 32 bits of its result.\n",
				   name);
		} else if (arg->type && !wide && !(result == RESULT_TWO_WORDS && loc.big_endian)) {
			/* The kernel's register is the low word. */
			continue;
		} else if (result == RESULT_TWO_WORDS) {
			ret = fetch_both_words(arg, &loc);
		} else if (result == RESULT_AMBIGUOUS) {
			pr_err("The functions called %s have results of different widths.\n"
			       " Give the address of one, or use '$retval:x32' for the first word.\n",
			       name);
			ret = -EINVAL;
		}
	}

	return ret;
}
