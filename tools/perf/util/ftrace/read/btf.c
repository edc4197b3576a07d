// SPDX-License-Identifier: GPL-2.0
/* The prototypes of the functions in a trace, from BTF, and what they say of a result. */
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <bpf/btf.h>
#include <linux/kernel.h>
#include <linux/list.h>
#include <linux/string.h>
#include <linux/zalloc.h>

#include "ftrace/line.h"
#include "ftrace/read/btf.h"
#include "hashmap.h"

/* The kernel, or a module. */
struct unit {
	struct list_head	list;
	/* NULL for a module that has none. */
	struct btf		*types;
	/* From a name to the IDs of the functions that have it. */
	struct hashmap		funcs;
	char			name[];
};

struct graph_btf {
	/* The kernel is the last. */
	struct list_head	units;
	/* Modules have files of their names beside it, as in /sys/kernel/btf. */
	char			*path;
	const char		*dir;
};

static size_t hash_name(long key, void *ctx __maybe_unused)
{
	return str_hash((const char *)key);
}

static bool same_name(long a, long b, void *ctx __maybe_unused)
{
	return !strcmp((const char *)a, (const char *)b);
}

static struct unit *vmlinux(struct graph_btf *btf)
{
	return list_last_entry(&btf->units, struct unit, list);
}

/* @types is freed with @btf, or at once. */
static int add_unit(struct graph_btf *btf, const char *name, struct btf *types)
{
	struct unit *unit = zalloc(sizeof(*unit) + strlen(name) + 1);
	__u32 id = list_empty(&btf->units) ? 1 : btf__type_cnt(vmlinux(btf)->types);

	if (!unit) {
		btf__free(types);
		return -ENOMEM;
	}

	memcpy(unit->name, name, strlen(name));
	unit->types = types;
	hashmap__init(&unit->funcs, hash_name, same_name, NULL);
	list_add(&unit->list, &btf->units);

	for (; types && id < btf__type_cnt(types); id++) {
		const struct btf_type *type = btf__type_by_id(types, id);
		const char *func = btf__name_by_offset(types, type->name_off);

		if (btf_is_func(type) && func && hashmap__append(&unit->funcs, func, (long)id))
			return -ENOMEM;
	}

	return 0;
}

static struct graph_btf *new_btf(struct btf *types, const char *path)
{
	struct graph_btf *btf = types ? zalloc(sizeof(*btf)) : NULL;

	if (!btf) {
		btf__free(types);
		return NULL;
	}

	INIT_LIST_HEAD(&btf->units);
	btf->path = path ? strdup(path) : NULL;
	if (add_unit(btf, "", types) || (path && !btf->path)) {
		graph_btf__delete(btf);
		errno = ENOMEM;
		return NULL;
	}

	btf->dir = path ? dirname(btf->path) : NULL;
	return btf;
}

/* @path is raw BTF, or an ELF file that has some. Sets errno on failure. */
struct graph_btf *graph_btf__new(const char *path)
{
	return access(path, R_OK) ? NULL : new_btf(btf__parse(path, NULL), path);
}

/* Add raw BTF to *@btf: first the kernel's, while that is NULL, and then each module's. */
int graph_btf__add(struct graph_btf **btf, const char *module, const void *data, size_t size)
{
	struct btf *types = btf__new_split(data, size, *btf ? vmlinux(*btf)->types : NULL);

	if (!types)
		return -errno;
	if (*btf)
		return add_unit(*btf, module, types);

	*btf = new_btf(types, NULL);
	return *btf ? 0 : -ENOMEM;
}

void graph_btf__delete(struct graph_btf *btf)
{
	struct unit *unit, *next;

	if (!btf)
		return;

	list_for_each_entry_safe(unit, next, &btf->units, list) {
		hashmap__clear(&unit->funcs);
		btf__free(unit->types);
		free(unit);
	}

	free(btf->path);
	free(btf);
}

/* Some of a kernel's features show only in the functions that it has. */
bool graph_btf__has_function(struct graph_btf *btf, const char *name)
{
	return hashmap_find(&vmlinux(btf)->funcs, (long)name, NULL);
}

static struct unit *find_unit(struct graph_btf *btf, const char *module)
{
	char path[PATH_MAX];
	struct unit *unit;

	list_for_each_entry(unit, &btf->units, list) {
		if (!strcmp(unit->name, module))
			return unit;
	}

	if (!btf->dir)
		return NULL;

	scnprintf(path, sizeof(path), "%s/%s", btf->dir, module);
	if (add_unit(btf, module,
		     access(path, R_OK) ? NULL : btf__parse_split(path, vmlinux(btf)->types)))
		return NULL;

	return list_first_entry(&btf->units, struct unit, list);
}

/* The compiler knows a system call only by a longer name. */
#define SYSCALL_PREFIX	"__se_"

/*
 * @func is as in a trace: "name.isra.0 [module]". Cut it to what BTF knows it as, in
 * @buf, and set @name to that. Returns NULL unless there is a function of that name.
 */
static struct unit *find_func(struct graph_btf *btf, const char *func, char *buf, size_t size,
			      const char **name)
{
	char *plain = buf + strlen(SYSCALL_PREFIX);
	struct unit *unit;
	char *module;

	scnprintf(buf, size, SYSCALL_PREFIX "%s", func);
	plain[strcspn(plain, "]")] = '\0';
	module = strchr(plain, '[');
	plain[strcspn(plain, ". ")] = '\0';

	unit = btf ? find_unit(btf, module ? module + 1 : "") : NULL;
	if (!unit)
		return NULL;

	*name = plain;
	if (!hashmap_find(&unit->funcs, (long)plain, NULL) && strstarts(plain, "sys_"))
		*name = buf;

	return hashmap_find(&unit->funcs, (long)*name, NULL) ? unit : NULL;
}

/* The compiler's copy of a function may have lost its result, or some of its arguments. */
static bool is_clone(const char *func)
{
	return func[strcspn(func, ". ")] == '.';
}

static const struct btf_type *proto_of(const struct btf *btf, __u32 func)
{
	const struct btf_type *proto = btf__type_by_id(btf, btf__type_by_id(btf, func)->type);

	return proto && btf_is_func_proto(proto) ? proto : NULL;
}

/* The prototype of @func, which is among @types. NULL unless all of that name have the same. */
const struct btf_type *graph_btf__prototype(struct graph_btf *btf, const char *func,
					    const struct btf **types)
{
	const struct btf_type *proto = NULL;
	char buf[GRAPH_MAX_NAME + 8];
	struct hashmap_entry *entry;
	const char *name;
	struct unit *unit = find_func(btf, func, buf, sizeof(buf), &name);

	if (!unit || is_clone(func))
		return NULL;

	hashmap__for_each_key_entry(&unit->funcs, entry, (long)name) {
		if (proto && proto != proto_of(unit->types, entry->value))
			return NULL;
		proto = proto_of(unit->types, entry->value);
	}

	*types = unit->types;
	return proto;
}

static const struct btf_type *resolve(const struct btf *btf, __u32 id)
{
	int resolved = btf__resolve_type(btf, id);

	return resolved > 0 ? btf__type_by_id(btf, resolved) : NULL;
}

static bool takes_error(const struct btf *btf, const struct btf_type *proto)
{
	static const char * const names[] = {
		"err", "error", "ret", "retval", "rc", "res", "result",
	};
	const struct btf_param *param = btf_params(proto);

	for (unsigned int left = btf_vlen(proto); left; left--, param++) {
		const char *name = btf__name_by_offset(btf, param->name_off);
		const struct btf_type *type = resolve(btf, param->type);

		for (size_t i = 0; name && type && btf_is_int(type) && i < ARRAY_SIZE(names); i++) {
			if (!strcmp(name, names[i]))
				return true;
		}
	}

	return false;
}

static enum graph_returns classify(const struct btf *btf, const struct btf_type *proto)
{
	const struct btf_type *result;

	if (!proto)
		return GRAPH_RETURNS_UNKNOWN;

	result = resolve(btf, proto->type);
	if (!result)
		return GRAPH_RETURNS_NO_ERROR;

	if (!btf_is_ptr(result)) {
		if ((!btf_is_int(result) && !btf_is_any_enum(result)) || result->size < 4)
			return GRAPH_RETURNS_NO_ERROR;
		if (result->size > btf__pointer_size(btf))
			return GRAPH_RETURNS_HALF;
	}

	return takes_error(btf, proto) ? GRAPH_RETURNS_ARGUMENT : GRAPH_RETURNS_VALUE;
}

/* Static functions of one name have to agree. */
enum graph_returns graph_btf__returns(struct graph_btf *btf, const char *func)
{
	enum graph_returns returns = GRAPH_RETURNS_UNKNOWN;
	char buf[GRAPH_MAX_NAME + 8];
	struct hashmap_entry *entry;
	bool found = false;
	const char *name;
	struct unit *unit = find_func(btf, func, buf, sizeof(buf), &name);

	if (!unit)
		return GRAPH_RETURNS_UNKNOWN;

	hashmap__for_each_key_entry(&unit->funcs, entry, (long)name) {
		enum graph_returns its = classify(unit->types, proto_of(unit->types, entry->value));

		if (found && returns != its)
			return GRAPH_RETURNS_UNKNOWN;

		returns = its;
		found = true;
	}

	if (is_clone(func) && returns != GRAPH_RETURNS_NO_ERROR)
		return GRAPH_RETURNS_UNKNOWN;
	if (returns == GRAPH_RETURNS_HALF && graph_btf__has_function(btf, "print_result_words"))
		return GRAPH_RETURNS_WIDE;

	return returns;
}
