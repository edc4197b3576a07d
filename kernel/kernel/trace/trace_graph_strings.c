// SPDX-License-Identifier: GPL-2.0
/*
 * funcgraph-strings: follow a call's entry with a comment for each argument that
 * is a string or names a file. What it points to may be gone when the trace is read.
 *
 * BTF says which arguments those are. A tracer cannot afford to search it, so
 * they are put in a table when the option is first set.
 *
 * An argument can hold anything, and a load from a device's register can change
 * its state or hang the bus. So nothing is read that is not known to be RAM.
 * Nor may a program use an argument to have the kernel's secrets put in the trace.
 */
#include <linux/bpf.h>
#include <linux/cred.h>
#include <linux/fs.h>
#include <linux/hashtable.h>
#include <linux/highmem.h>
#include <linux/kallsyms.h>
#include <linux/module.h>
#include <linux/mount.h>
#include <linux/string_helpers.h>
#include <linux/uaccess.h>

#include "trace_btf.h"
#include "trace_graph_keep.h"
#include "trace_graph_strings.h"

/* For the names of the function and the argument, and for the string as it is printed. */
#define MAX_LABEL	192
#define MAX_TEXT	256
#define CUT_END		"\"...)\n"
#define WHOLE_END	"\")\n"

enum string_kind {
	STRING_NONE,
	STRING_CHARS,
	STRING_FILENAME,
	STRING_DENTRY,
	STRING_PATH,
	STRING_FILE,
};

/* The names are in the BTF, which lasts for as long as the function can be called. */
struct string_arg {
	struct hlist_node	node;
	struct rcu_head		rcu;
	unsigned long		site;
	const char		*func;
	const char		*name;
	u8			index;
	u8			kind;
};

static DEFINE_HASHTABLE(string_args, 11);

/* For changes to the table, and for these. It is filled once it is wanted and can be. */
static DEFINE_MUTEX(strings_mutex);
static bool wanted, booted, filled;

struct string_comment {
	TRAILING_OVERLAP(struct print_entry, entry, buf,
			 char text[MAX_LABEL + MAX_TEXT + sizeof(CUT_END)];);
};

static DEFINE_PER_CPU(struct string_comment, comments);

#ifdef CONFIG_HAVE_GUP_FAST
/* As in fast GUP, having interrupts off keeps the tables from being freed. */
static bool read_pmd(struct mm_struct *mm, unsigned long addr, pmd_t *pmd)
{
	pgd_t *pgdp = pgd_offset(mm, addr), pgd = pgdp_get(pgdp);
	p4d_t *p4dp, p4d;
	pud_t *pudp, pud;

	if (!pgd_present(pgd) || pgd_leaf(pgd))
		return false;

	p4dp = p4d_offset_lockless(pgdp, pgd, addr);
	p4d = p4dp_get(p4dp);
	if (!p4d_present(p4d) || p4d_leaf(p4d))
		return false;

	pudp = pud_offset_lockless(p4dp, p4d, addr);
	pud = pudp_get(pudp);
	if (!pud_present(pud) || pud_leaf(pud))
		return false;

	*pmd = pmdp_get_lockless(pmd_offset_lockless(pudp, pud, addr));
	return true;
}
#else
/* A table may be freed meanwhile, so no pointer can be taken from any but the top one. */
static bool read_pmd(struct mm_struct *mm, unsigned long addr, pmd_t *pmd)
{
	if (CONFIG_PGTABLE_LEVELS > 2)
		return false;

	*pmd = pmdp_get_lockless(pmd_off(mm, addr));
	return true;
}
#endif

static bool read_pte(pmd_t pmd, unsigned long addr, pte_t *pte)
{
	pte_t *ptep;

	/* There pte_offset_map() can take kmap_lock, which the traced code may hold. */
	if (IS_ENABLED(CONFIG_HIGHPTE) && PageHighMem(pmd_page(pmd))) {
		ptep = kmap_local_pfn(page_to_pfn(pmd_page(pmd)));
		*pte = ptep_get_lockless(ptep + pte_index(addr));
		kunmap_local(ptep);
		return true;
	}

	ptep = pte_offset_map(&pmd, addr);
	if (!ptep)
		return false;

	*pte = ptep_get_lockless(ptep);
	pte_unmap(ptep);
	return true;
}

/* Huge pages are not looked into. */
static bool maps_ram(struct mm_struct *mm, unsigned long addr)
{
	pmd_t pmd;
	pte_t pte;

	if (!read_pmd(mm, addr, &pmd) || !pmd_present(pmd) || pmd_leaf(pmd) ||
	    !read_pte(pmd, addr, &pte))
		return false;

	return pte_present(pte) && pfn_valid(pte_pfn(pte)) &&
	       !PageReserved(pfn_to_page(pte_pfn(pte)));
}

static bool is_user(unsigned long addr)
{
	return addr < TASK_SIZE;
}

static bool is_ram(unsigned long addr)
{
	if (is_user(addr))
		return in_task() && current->mm && maps_ram(current->mm, addr);
	if (is_vmalloc_or_module_addr((void *)addr))
		return is_kernel_rodata(addr) || maps_ram(&init_mm, addr);

	return virt_addr_valid((void *)addr);
}

/* The pointer at @offset in the structure at @addr, or zero. */
static unsigned long follow(unsigned long addr, size_t offset)
{
	unsigned long value;

	addr += offset;
	if (!IS_ALIGNED(addr, sizeof(long)) || is_user(addr) || !is_ram(addr) ||
	    get_kernel_nofault(value, (unsigned long *)addr))
		return 0;

	return value;
}

/*
 * BTF need not say which pointers are __user, so a kernel address may have been
 * chosen by the program. It is safe to follow if there is no program, or if that
 * could read /proc/kcore anyway. A security module cannot be asked from here.
 */
static bool trusts_addresses(void)
{
	const struct cred *cred = current_real_cred();

	return !in_task() || !current->mm ||
	       (cred->user_ns == &init_user_ns && cap_raised(cred->cap_effective, CAP_SYS_RAWIO));
}

/* A file that is being set up or freed has the path of the last one in its place. */
static bool file_is_live(unsigned long addr)
{
	file_ref_t ref;

	atomic_long_set(&ref.refcnt, follow(addr, offsetof(struct file, f_ref.refcnt)));
	return file_ref_read(&ref);
}

/* A file in memory that is new to its cache has no path at all, only what lay there. */
static unsigned long path_dentry(unsigned long addr)
{
	unsigned long dentry = follow(addr, offsetof(struct path, dentry));
	unsigned long mnt = follow(addr, offsetof(struct path, mnt));
	unsigned long sb = follow(mnt, offsetof(struct vfsmount, mnt_sb));

	return sb && sb == follow(dentry, offsetof(struct dentry, d_sb)) ? dentry : 0;
}

/* What is not a dentry may hold anything, but it will not point to its own short name. */
static unsigned long dentry_name(unsigned long addr)
{
	unsigned long name = follow(addr, offsetof(struct dentry, d_name.name));

	return name == addr + offsetof(struct dentry, d_shortname) || trusts_addresses() ? name : 0;
}

static unsigned long find_chars(enum string_kind kind, unsigned long addr)
{
	switch (kind) {
	case STRING_FILENAME:
		return follow(addr, offsetof(struct filename, name));
	case STRING_FILE:
		if (!file_is_live(addr))
			return 0;
		addr += offsetof(struct file, f_path);
		fallthrough;
	case STRING_PATH:
		addr = path_dentry(addr);
		fallthrough;
	case STRING_DENTRY:
		return dentry_name(addr);
	default:
		return is_user(addr) || trusts_addresses() ? addr : 0;
	}
}

/* Until getname() has moved a long name out of its struct filename, that name has no NUL. */
static unsigned long chars_limit(enum string_kind kind, unsigned long addr, unsigned long chars)
{
	if (kind == STRING_FILENAME && chars == addr + offsetof(struct filename, iname))
		return chars + EMBEDDED_NAME_MAX;

	return ULONG_MAX;
}

/* Write the string at @addr and the comment's end to @text. False if none can be read. */
static bool copy_string(char *text, unsigned long addr, unsigned long limit)
{
	bool user = is_user(addr);
	size_t len = 0;

	/* On ARM, the first module lies straight after the program's last page. */
	while (len < MAX_TEXT && addr < limit && is_user(addr) == user) {
		/* An aligned piece is all in one page. */
		char piece[16] __aligned(sizeof(long));
		size_t size = min(sizeof(piece) - addr % sizeof(piece), limit - addr);
		size_t used, escaped;

		if ((!len || PAGE_ALIGNED(addr)) && !is_ram(addr))
			break;
		if (user ? copy_from_user_nofault(piece, (void __user *)addr, size) :
			   copy_from_kernel_nofault(piece, (void *)addr, size))
			break;

		used = strnlen(piece, size);
		escaped = string_escape_mem(piece, used, text + len, MAX_TEXT - len,
					    ESCAPE_SPACE | ESCAPE_SPECIAL | ESCAPE_HEX |
					    ESCAPE_NAP | ESCAPE_APPEND, "\"\\\n\t");
		if (len + escaped > MAX_TEXT)
			break;

		len += escaped;
		addr += size;
		if (used < size) {
			strscpy(text + len, WHOLE_END, sizeof(CUT_END));
			return true;
		}
	}

	strscpy(text + len, CUT_END, sizeof(CUT_END));
	return len;
}

static void record_string(struct fgraph_ops *gops, const struct string_arg *arg,
			  unsigned long value, bool keep)
{
	unsigned int trace_ctx = tracing_gen_ctx();
	struct trace_array *tr = gops->private;
	struct string_comment *comment;
	unsigned long flags, chars;
	size_t size;
	int bit;

	raw_local_irq_save(flags);

	/*
	 * The caller holds this already, but one level of recursion is let through.
	 * Use that up, so that no tracer sees the calls that are made from here.
	 */
	bit = ftrace_test_recursion_trylock(arg->site, _RET_IP_);
	if (!raw_irqs_disabled_flags(flags))
		trace_hardirqs_off();

	comment = this_cpu_ptr(&comments);
	size = scnprintf(comment->text, MAX_LABEL, "string: %s(%s=\"", arg->func, arg->name);

	chars = find_chars(arg->kind, value);
	if (copy_string(comment->text + size, chars, chars_limit(arg->kind, value, chars))) {
		struct print_entry *entry = &comment->entry;

		tracing_generic_entry_update(&entry->ent, TRACE_PRINT, trace_ctx);
		entry->ip = arg->site;
		size = struct_size(entry, buf, strlen(comment->text) + 1);

		if (keep)
			graph_keep_event(tr, *fgraph_get_task_var(gops), &entry->ent, size);
		else
			graph_record_event(tr, &entry->ent, size);
	}

	if (!raw_irqs_disabled_flags(flags))
		trace_hardirqs_on();
	if (bit >= 0)
		ftrace_test_recursion_unlock(bit);
	raw_local_irq_restore(flags);
}

/* From the graph tracer's entry callback, once the entry of @func has been recorded. */
void graph_strings_record(struct fgraph_ops *gops, unsigned long func,
			  struct ftrace_regs *fregs, bool keep)
{
	struct string_arg *arg;

	if (!fregs || in_nmi() || !rcu_is_watching())
		return;

	hash_for_each_possible_rcu_notrace(string_args, arg, node, func) {
		if (arg->site == func)
			record_string(gops, arg, ftrace_regs_get_argument(fregs, arg->index), keep);
	}
}

/* Characters that come with a length need not end in a NUL, nor be text. */
static bool is_length(const struct btf *btf, const struct btf_param *param)
{
	static const char * const words[] = { "len", "size", "count", "cnt", "bytes" };
	const char *name = btf_name_by_offset(btf, param->name_off);
	const char *type = btf_name_by_offset(btf, btf_type_by_id(btf, param->type)->name_off);

	if (!btf_type_is_int(btf_type_skip_modifiers(btf, param->type, NULL)))
		return false;

	for (int i = 0; i < ARRAY_SIZE(words); i++) {
		if (strstr(name, words[i]))
			return true;
	}

	return strstr(type, "size_t") || !strcmp(name, "n");
}

static enum string_kind kind_of(const struct btf *btf, const struct btf_type *proto, int n)
{
	const struct btf_param *param = btf_params(proto) + n;
	const struct btf_type *type = btf_type_skip_modifiers(btf, param->type, NULL);
	bool is_const = false;
	const char *name;

	if (!btf_type_is_ptr(type))
		return STRING_NONE;

	do {
		type = btf_type_by_id(btf, type->type);
		is_const |= btf_kind(type) == BTF_KIND_CONST;
	} while (btf_kind(type) == BTF_KIND_CONST || btf_type_is_type_tag(type));

	name = btf_name_by_offset(btf, type->name_off);

	/* Characters or a path that are not const may be there to be filled in. */
	if (btf_type_is_int(type) && is_const && !strcmp(name, "char")) {
		if ((n && is_length(btf, param - 1)) ||
		    (n + 1 < btf_type_vlen(proto) && is_length(btf, param + 1)))
			return STRING_NONE;

		return STRING_CHARS;
	}

	if (!__btf_type_is_struct(type) && !btf_type_is_fwd(type))
		return STRING_NONE;
	if (!strcmp(name, "path") && is_const)
		return STRING_PATH;
	if (!strcmp(name, "filename"))
		return STRING_FILENAME;
	if (!strcmp(name, "dentry"))
		return STRING_DENTRY;

	return strcmp(name, "file") ? STRING_NONE : STRING_FILE;
}

static bool takes_one_word(const struct btf *btf, u32 id)
{
	const struct btf_type *type = btf_type_skip_modifiers(btf, id, NULL);

	return btf_type_is_ptr(type) || (btf_type_is_scalar(type) && type->size <= sizeof(long));
}

/* How many of the first parameters are, on any machine, the word that has their number. */
static int plain_params(const struct btf *btf, const struct btf_type *proto)
{
	int n = 0, max = min_t(int, btf_type_vlen(proto), FTRACE_REGS_MAX_ARGS);

	if (btf_type_is_struct(btf_type_skip_modifiers(btf, proto->type, NULL)))
		return 0;

	while (n < max && takes_one_word(btf, btf_params(proto)[n].type))
		n++;

	return n;
}

static int add_arg(void *template, unsigned long addr)
{
	unsigned long site = ftrace_location(addr);
	struct string_arg *arg;

	if (!site)
		return 0;

	arg = kmemdup(template, sizeof(*arg), GFP_KERNEL);
	if (!arg)
		return -ENOMEM;

	arg->site = site;
	hash_add_rcu(string_args, &arg->node, site);
	return 0;
}

/* @mod is NULL for the kernel's own BTF. */
static int add_function(const struct btf *btf, const struct btf_type *func, struct module *mod)
{
	const struct btf_type *proto = btf_type_by_id(btf, func->type);
	struct string_arg arg = { .func = btf_name_by_offset(btf, func->name_off) };
	int ret = 0;

	/* The last to be added is the first to be found. */
	for (int n = plain_params(btf, proto) - 1; n >= 0 && !ret; n--) {
		unsigned long addr;

		arg.kind = kind_of(btf, proto, n);
		if (arg.kind == STRING_NONE)
			continue;

		arg.index = n;
		arg.name = btf_name_by_offset(btf, btf_params(proto)[n].name_off);

		if (!mod) {
			ret = kallsyms_on_each_match_symbol(add_arg, arg.func, &arg);
			continue;
		}

		addr = find_kallsyms_symbol_value(mod, arg.func);
		if (addr && !within_module_init(addr, mod))
			ret = add_arg(&arg, addr);
	}

	return ret;
}

/* With no @mod, remove them all. */
static void remove_args(struct module *mod)
{
	struct hlist_node *next;
	struct string_arg *arg;
	int bucket;

	hash_for_each_safe(string_args, bucket, next, arg, node) {
		if (!mod || within_module(arg->site, mod)) {
			hash_del_rcu(&arg->node);
			kfree_rcu(arg, rcu);
		}
	}
}

static int add_btf(const struct btf *btf, struct module *mod)
{
	int ret = 0;

	/* A module that has just been loaded may be found before it is announced. */
	remove_args(mod);

	for (u32 id = mod ? btf_nr_types(btf_base_btf(btf)) : 1; id < btf_nr_types(btf); id++) {
		const struct btf_type *type = btf_type_by_id(btf, id);

		if (!btf_type_is_func(type))
			continue;

		ret = add_function(btf, type, mod);
		if (ret)
			break;
		cond_resched();
	}

	return ret;
}

/* Add the module @only, or with NULL every one. */
static int add_modules(struct module *only)
{
	int ret = 0;

	for (int id = 0; !ret; id++) {
		struct module *mod;
		struct btf *btf;
		bool other;

		scoped_guard(rcu) {
			btf = idr_get_next(&btf_idr, &id);
			other = btf && only && strcmp(btf_get_name(btf), only->name);
		}
		if (!btf)
			break;

		/* To hold another module, however briefly, could make its removal fail. */
		if (other)
			continue;

		/* This only compares the pointer. A module that is held keeps its BTF. */
		mod = btf_try_get_module(btf);
		if (mod && (!only || mod == only))
			ret = add_btf(btf, mod);
		module_put(mod);
	}

	return ret;
}

static int fill_table(void)
{
	struct btf *btf;
	int ret;

	if (!wanted || !booted || filled)
		return 0;

	btf = bpf_get_btf_vmlinux();
	if (IS_ERR_OR_NULL(btf))
		return btf ? PTR_ERR(btf) : -ENOENT;

	ret = add_btf(btf, NULL) ?: add_modules(NULL);
	if (ret)
		remove_args(NULL);

	filled = !ret;
	return ret;
}

/* The option is about to be set. */
int graph_strings_prepare(void)
{
	guard(mutex)(&strings_mutex);

	wanted = true;
	return fill_table();
}

static int strings_module_notify(struct notifier_block *nb, unsigned long state, void *mod)
{
	guard(mutex)(&strings_mutex);

	if (filled && state == MODULE_STATE_LIVE)
		add_modules(mod);
	else if (filled && state == MODULE_STATE_GOING)
		remove_args(mod);

	return NOTIFY_DONE;
}

static struct notifier_block strings_module_nb = {
	.notifier_call	= strings_module_notify,
	/* After BTF's, which marks a module as live. */
	.priority	= -1,
};

/* The command line can set the option before BTF can be parsed. */
static int __init graph_strings_init(void)
{
	register_module_notifier(&strings_module_nb);

	guard(mutex)(&strings_mutex);

	booted = true;
	return fill_table();
}
late_initcall(graph_strings_init);
