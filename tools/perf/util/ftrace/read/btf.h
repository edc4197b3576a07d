/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_BTF_H
#define __PERF_FTRACE_BTF_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <linux/compiler.h>

#define GRAPH_BTF_DIR		"/sys/kernel/btf"
#define GRAPH_KERNEL_BTF	GRAPH_BTF_DIR "/vmlinux"

struct btf;
struct btf_type;
struct graph_btf;

/* What it means if a function leaves an error number in the result register. */
enum graph_returns {
	/* There is no prototype. */
	GRAPH_RETURNS_UNKNOWN,
	/* The result has two words, and the kernel prints only one. */
	GRAPH_RETURNS_HALF,
	/* The kernel prints both, though trace-cmd does not. */
	GRAPH_RETURNS_WIDE,
	/* It returns nothing, or something too small. */
	GRAPH_RETURNS_NO_ERROR,
	GRAPH_RETURNS_VALUE,
	/* As the last, but it is given an error, and may be only handing that back. */
	GRAPH_RETURNS_ARGUMENT,
};

#ifdef HAVE_LIBBPF_SUPPORT

struct graph_btf *graph_btf__new(const char *path);
int graph_btf__add(struct graph_btf **btf, const char *module, const void *data, size_t size);
bool graph_btf__has_function(struct graph_btf *btf, const char *name);
const struct btf_type *graph_btf__prototype(struct graph_btf *btf, const char *func,
					    const struct btf **types);
enum graph_returns graph_btf__returns(struct graph_btf *btf, const char *func);
void graph_btf__delete(struct graph_btf *btf);

#else

static inline struct graph_btf *graph_btf__new(const char *path __maybe_unused)
{
	errno = EOPNOTSUPP;
	return NULL;
}

static inline int graph_btf__add(struct graph_btf **btf __maybe_unused,
				 const char *module __maybe_unused,
				 const void *data __maybe_unused, size_t size __maybe_unused)
{
	return 0;
}

static inline enum graph_returns graph_btf__returns(struct graph_btf *btf __maybe_unused,
						    const char *func __maybe_unused)
{
	return GRAPH_RETURNS_UNKNOWN;
}

static inline void graph_btf__delete(struct graph_btf *btf __maybe_unused)
{
}

#endif /* HAVE_LIBBPF_SUPPORT */

#endif /* __PERF_FTRACE_BTF_H */
