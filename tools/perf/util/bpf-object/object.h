/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_OBJECT_H
#define __PERF_BPF_OBJECT_OBJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/list.h>

#include "guard.h"

struct evlist;
struct perf_env;
struct record_opts;

/* A map that a program sends records through. */
struct output {
	struct bpf_map		*map;
	bool			typed, tagged;
	/* The type that it declares. */
	u32			type_id;
	/* Once it has an event. */
	struct object		*object;
	struct list_head	recorded;
};

struct object {
	struct list_head	node;
	const char		*path;
	struct bpf_object	*bpf;
	struct bpf_link		**links;
	size_t			nr_links;

	/* These arrays and the guard's maps are in the same order. */
	struct output		*outputs;
	struct bpf_stream	*streams;
	u32			nr_outputs;
	struct bpf_guard	guard;
	struct bpf_reader	*reader;
	/* Those that -C selects, or NULL for all that there may ever be. */
	struct perf_cpu_map	*cpus;
	/* The types as the records have them, if any has one. */
	struct btf		*record_btf;
};

/* Say what could not be done to @object, and return @err. */
int object__fail(struct object *object, const char *what, const char *name, int err);
bool evlist__has_name(struct evlist *evlist, const char *name);

/* In outputs.c, in the order of their use. The first comes before the maps are made. */
int object__find_outputs(struct object *object, const struct record_opts *opts);
int object__make_guard(struct object *object, const struct bpf_tasks *tasks,
		       const struct record_opts *opts);
int object__add_events(struct object *object, struct evlist *evlist,
		       const struct record_opts *opts);
int object__connect_outputs(struct object *object, struct perf_env *env);
void object__warn_about_outputs(struct object *object);
void object__delete_outputs(struct object *object);

#endif /* __PERF_BPF_OBJECT_OBJECT_H */
