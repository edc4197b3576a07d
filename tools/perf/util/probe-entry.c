// SPDX-License-Identifier: GPL-2.0
/*
 * Where a probe on a function goes. A ppc64 ELFv2 function has a global entry,
 * at its symbol, and a local entry a little later, which every call passes.
 * See FUNCTION ENTRIES in perf-probe(1).
 */
#include <api/fs/tracing_path.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <symbol/kallsyms.h>

#include "debug.h"
#include "dso.h"
#include "intlist.h"
#include "map.h"
#include "probe-entry.h"
#include "probe-event.h"
#include "probe-file.h"
#include "strlist.h"

#define PPC64_INSN_SIZE		4
#define PPC64_TOC_SETUP_SIZE	8
#define PPC64_MAX_SITE_OFFSET	16

/* Of the symbols at one address, any may lack a type, a size or an entry. */
static struct symbol *first_alias(struct symbol *sym)
{
	struct rb_node *prev;

	while ((prev = rb_prev(&sym->rb_node)) &&
	       rb_entry(prev, struct symbol, rb_node)->start == sym->start)
		sym = rb_entry(prev, struct symbol, rb_node);

	return sym;
}

static struct symbol *next_alias(struct symbol *sym)
{
	struct symbol *next = dso__next_symbol(sym);

	return next && next->start == sym->start ? next : NULL;
}

/* @sym, or if it is only a label, the function at the same address. */
struct symbol *symbol__function_alias(struct symbol *sym)
{
	struct symbol *alias;

	if (symbol__type(sym) == STT_FUNC)
		return sym;

	for (alias = first_alias(sym); alias; alias = next_alias(alias)) {
		if (symbol__type(alias) == STT_FUNC)
			return alias;
	}

	return sym;
}

u64 symbol__function_size(struct symbol *sym)
{
	struct symbol *alias;
	u64 size = 0;

	for (alias = first_alias(sym); alias; alias = next_alias(alias))
		size = max(size, alias->end - alias->start);

	return size;
}

static struct symbol_entry symbol__function_entry(struct symbol *sym)
{
	struct symbol *alias;

	for (alias = first_alias(sym); alias; alias = next_alias(alias)) {
		if (alias->entry.local_offset)
			return alias->entry;
	}

	return sym->entry;
}

/* Whether the running kernel is ppc64 ELFv2. An older one is taken to be as perf is. */
static bool kernel_has_local_entries(void)
{
#if defined(_CALL_ELF) && _CALL_ELF == 2
	return true;
#else
	return kprobe_local_entry_is_supported();
#endif
}

struct kallsyms_names {
	struct strlist *all;
	struct strlist *shared;
};

static int add_name(void *arg, const char *name, char type __maybe_unused,
		    u64 start __maybe_unused)
{
	struct kallsyms_names *names = arg;
	/* Less any "\t[module]": some kernels count modules' symbols too. */
	char *bare = strndup(name, strcspn(name, "\t"));
	int err = bare ? strlist__add(names->all, bare) : -ENOMEM;

	if (err == -EEXIST)
		err = strlist__add(names->shared, bare);

	free(bare);
	return err == -EEXIST ? 0 : err;
}

/* The kernel counts every kind of symbol, of which a map has only some. */
static bool kallsyms_name_is_unique(const char *name)
{
	static struct strlist *shared;

	if (!shared) {
		struct kallsyms_names names = {
			.all = strlist__new(NULL, NULL),
			.shared = strlist__new(NULL, NULL),
		};

		if (names.all && names.shared &&
		    !kallsyms__parse("/proc/kallsyms", &names, add_name))
			shared = names.shared;
		else
			strlist__delete(names.shared);
		strlist__delete(names.all);
	}

	return shared && !strlist__has_entry(shared, name);
}

static struct intlist *read_ftrace_sites(void)
{
	char *path = get_tracing_file("available_filter_functions_addrs");
	FILE *file = path ? fopen(path, "r") : NULL;
	struct intlist *sites;
	unsigned long site;

	put_tracing_file(path);
	if (!file)
		return NULL;

	sites = intlist__new(NULL);
	while (sites && fscanf(file, "%lx%*[^\n]", &site) == 1)
		intlist__add(sites, site);

	fclose(file);
	return sites;
}

/* The offset of a running kernel's function's ftrace site, or -1 if unknown. */
static int ftrace_site_offset(struct map *map, struct symbol *sym)
{
	u64 end = min_t(u64, symbol__function_size(sym), PPC64_MAX_SITE_OFFSET + 1);
	static struct intlist *sites;

	if (!sites)
		sites = read_ftrace_sites();

	for (u64 offset = 0; sites && offset < end; offset += PPC64_INSN_SIZE) {
		if (intlist__has_entry(sites, map__unmap_ip(map, sym->start) + offset))
			return offset;
	}

	return -1;
}

/*
 * kallsyms does not say where a function's local entry is, and one that needs
 * no TOC has none. The kernel finds the entry itself if it is given a name.
 */
static void place_by_kallsyms(struct probe_trace_point *tp, struct map *map,
			      struct symbol *sym)
{
	bool unique = kallsyms_name_is_unique(sym->name);
	u64 size = symbol__function_size(sym);
	int offset = -1;
	char *name;

	/*
	 * An ambiguous name is refused, so the address has to do. An older
	 * kernel takes that literally, and may take a short function's name to
	 * mean the next. Every call passes the site too.
	 */
	if (!kprobe_local_entry_is_supported()) {
		if (!unique || size <= PPC64_MAX_SITE_OFFSET)
			offset = ftrace_site_offset(map, sym);
		if (offset < 0 && !unique && size > PPC64_TOC_SETUP_SIZE)
			offset = PPC64_TOC_SETUP_SIZE;
	}

	if (offset >= 0) {
		tp->offset += offset;
		return;
	}

	name = unique ? strdup(sym->name) : NULL;
	if (name) {
		free(tp->symbol);
		tp->symbol = name;
		tp->offset = 0;
	}
}

/* How far into @function to put a probe of @pev's that was found to be at @offset. */
u64 probe_entry__offset(const struct perf_probe_event *pev, const char *function,
			struct symbol_entry entry, u64 offset)
{
	if (offset >= entry.local_offset)
		return offset;

	if (!pev->point.offset)
		return entry.local_offset;

	pr_warning("Warning: %s+%u is between the global entry (%s+0) and the local entry (%s+%u).\n",
		   function, (unsigned int)offset, function, function, entry.local_offset);
	pr_warning("Local calls will miss this probe. Leave out the offset to see every call.\n");
	return offset;
}

/* Apply that to @tp, which was made from @sym without debuginfo. */
void probe_entry__place(const struct perf_probe_event *pev, struct probe_trace_point *tp,
			struct map *map, struct symbol *sym)
{
	struct symbol_entry entry = symbol__function_entry(sym);
	u64 offset = pev->point.offset;

	/* It was skipped. */
	if (!pev->uprobes && !tp->symbol)
		return;

	/* It has to go by name, if it is for this kernel. */
	if (!pev->uprobes && tp->retprobe && !symbol_conf.ignore_vmlinux_buildid &&
	    !kretprobe_offset_is_supported())
		return;

	if (dso__symtab_type(map__dso(map)) == DSO_BINARY_TYPE__KALLSYMS &&
	    kernel_has_local_entries()) {
		/* One in a module goes by name already. */
		if (!offset && !pev->target)
			place_by_kallsyms(tp, map, sym);

		/* Only a TOC setup puts the site that far in. */
		if (offset && offset < PPC64_TOC_SETUP_SIZE &&
		    ftrace_site_offset(map, sym) >= PPC64_TOC_SETUP_SIZE)
			entry.local_offset = PPC64_TOC_SETUP_SIZE;
	}

	offset = probe_entry__offset(pev, sym->name, entry, offset) - offset;
	tp->address += offset;
	tp->offset += offset;
}

/* The reverse: what it means that the existing probe @tp is at @offset in @sym. */
enum probe_place probe_entry__classify(const struct probe_trace_point *tp, bool is_kprobe,
				       struct map *map, struct symbol *sym, u64 offset)
{
	u64 local = symbol__function_entry(sym).local_offset;

	/* The kernel accepts a return probe nowhere else. */
	if (offset == local || (is_kprobe && (!offset || tp->retprobe)))
		return PROBE_AT_ENTRY;

	if (offset < local)
		return PROBE_BEFORE_ENTRY;

	if (is_kprobe && offset <= PPC64_MAX_SITE_OFFSET && kernel_has_local_entries()) {
		int site = ftrace_site_offset(map, sym);

		/* kallsyms has no local entry, but one precedes a site that far in. */
		if ((int)offset == site || (offset == PPC64_TOC_SETUP_SIZE && site > (int)offset))
			return PROBE_AT_ENTRY;
	}

	return PROBE_IN_BODY;
}
