// SPDX-License-Identifier: GPL-2.0
/* What BTF says of the result of a function in a trace. */
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <bpf/btf.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "ftrace/read/btf.h"
#include "ftrace/line.h"

struct graph_btf {
	struct btf	*vmlinux;
	/* Modules have files of their names beside it, as in /sys/kernel/btf. */
	char		*path;
	const char	*dir;
};

/* @path is raw BTF, or an ELF file that has some. Sets errno on failure. */
struct graph_btf *graph_btf__new(const char *path)
{
	struct graph_btf *btf = zalloc(sizeof(*btf));
	int err;

	if (!btf)
		return NULL;

	btf->path = strdup(path);
	if (btf->path && !access(path, R_OK))
		btf->vmlinux = btf__parse(path, NULL);

	if (!btf->vmlinux) {
		err = errno;
		graph_btf__delete(btf);
		errno = err;
		return NULL;
	}

	btf->dir = dirname(btf->path);
	return btf;
}

void graph_btf__delete(struct graph_btf *btf)
{
	if (!btf)
		return;

	btf__free(btf->vmlinux);
	free(btf->path);
	free(btf);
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

/* Not every kernel does, for a result that has two. */
static bool prints_both_words(const struct btf *btf)
{
	return btf__find_by_name_kind(btf, "print_result_words", BTF_KIND_FUNC) > 0;
}

static enum graph_returns classify(const struct btf *btf, const struct btf_type *func)
{
	const struct btf_type *proto = btf__type_by_id(btf, func->type);
	const struct btf_type *result;

	if (!proto || !btf_is_func_proto(proto))
		return GRAPH_RETURNS_UNKNOWN;

	result = resolve(btf, proto->type);
	if (!result)
		return GRAPH_RETURNS_NO_ERROR;

	if (!btf_is_ptr(result)) {
		if ((!btf_is_int(result) && !btf_is_any_enum(result)) || result->size < 4)
			return GRAPH_RETURNS_NO_ERROR;
		if (result->size > btf__pointer_size(btf))
			return prints_both_words(btf) ? GRAPH_RETURNS_WIDE : GRAPH_RETURNS_HALF;
	}

	return takes_error(btf, proto) ? GRAPH_RETURNS_ARGUMENT : GRAPH_RETURNS_VALUE;
}

/* Among the types from @first on. Static functions of one name have to agree. */
static enum graph_returns look_up(const struct btf *btf, __u32 first, const char *name)
{
	enum graph_returns returns = GRAPH_RETURNS_UNKNOWN;
	bool found = false;

	for (__u32 id = first; id < btf__type_cnt(btf); id++) {
		const struct btf_type *type = btf__type_by_id(btf, id);

		if (!btf_is_func(type) ||
		    strcmp(btf__name_by_offset(btf, type->name_off) ?: "", name))
			continue;
		if (found && returns != classify(btf, type))
			return GRAPH_RETURNS_UNKNOWN;

		returns = classify(btf, type);
		found = true;
	}

	return returns;
}

static enum graph_returns look_up_module(struct graph_btf *btf, const char *module,
					 const char *name)
{
	enum graph_returns returns;
	char path[PATH_MAX];
	struct btf *split;

	scnprintf(path, sizeof(path), "%s/%s", btf->dir, module);
	split = access(path, R_OK) ? NULL : btf__parse_split(path, btf->vmlinux);
	if (!split)
		return GRAPH_RETURNS_UNKNOWN;

	returns = look_up(split, btf__type_cnt(btf->vmlinux), name);
	btf__free(split);
	return returns;
}

/* @func is as in a trace: "name.isra.0 [module]". */
enum graph_returns graph_btf__returns(struct graph_btf *btf, const char *func)
{
	char name[GRAPH_MAX_NAME + 1];
	enum graph_returns returns;
	char *module;
	bool clone;

	if (!btf)
		return GRAPH_RETURNS_UNKNOWN;

	scnprintf(name, sizeof(name), "%s", func);
	name[strcspn(name, "]")] = '\0';
	module = strchr(name, '[');
	clone = name[strcspn(name, ". ")] == '.';
	name[strcspn(name, ". ")] = '\0';

	returns = module ? look_up_module(btf, module + 1, name) : look_up(btf->vmlinux, 1, name);

	/* The compiler's copy of a function may have lost its result, but has not gained one. */
	if (clone && returns != GRAPH_RETURNS_NO_ERROR)
		return GRAPH_RETURNS_UNKNOWN;

	return returns;
}
