/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_H
#define __PERF_BPF_OBJECT_H

#include <errno.h>
#include <stdbool.h>
#include <sys/types.h>
#include <linux/compiler.h>
#include <linux/types.h>

struct evlist;
struct evsel;
struct perf_env;
struct record_opts;

/* The objects of perf record --bpf-object. */
struct bpf_objects {
	struct list_head	list;
	/* Whose records are wanted. */
	struct bpf_tasks	*tasks;
};

/* The functions are in the order of their use, and those that can fail say why. */
#ifdef HAVE_LIBBPF_SUPPORT
int bpf_objects__add(struct bpf_objects *objects, const char *path);
/*
 * Load them into the kernel, and add an event to @evlist for each output map. This
 * may choose the clock in @opts. @uid is that of the tasks to record, or -1 for any.
 */
int bpf_objects__load(struct bpf_objects *objects, struct evlist *evlist, struct record_opts *opts,
		      uid_t uid);
/* Once the events are open: put them in the maps and their types in @env, and attach. */
int bpf_objects__attach(struct bpf_objects *objects, struct evlist *evlist,
			const struct record_opts *opts, struct perf_env *env);
int bpf_objects__enable(struct bpf_objects *objects);
/* Tell the programs, after @evsel is enabled or before it is disabled. It may be any event. */
void evsel__toggle_bpf_output(const struct evsel *evsel, bool enable);
/* If so, records can arrive without a wakeup. */
bool bpf_objects__have_rings(struct bpf_objects *objects);
/* Pass the records that are in BPF ring buffers to @write, as perf events. */
int bpf_objects__read(struct bpf_objects *objects, int (*write)(void *to, void *data, size_t size),
		      void *to);
void bpf_objects__start_new_file(struct bpf_objects *objects);
void bpf_objects__detach(struct bpf_objects *objects);
/* How many of @evsel's records were lost, besides those that the kernel counts. */
u64 evsel__bpf_output_lost(const struct evsel *evsel);
void bpf_objects__warn_about_losses(struct bpf_objects *objects);
void bpf_objects__delete(struct bpf_objects *objects);
#else
static inline int bpf_objects__add(struct bpf_objects *objects __maybe_unused,
				   const char *path __maybe_unused)
{
	return -EOPNOTSUPP;
}

static inline int bpf_objects__load(struct bpf_objects *objects __maybe_unused,
				    struct evlist *evlist __maybe_unused,
				    struct record_opts *opts __maybe_unused,
				    uid_t uid __maybe_unused)
{
	return 0;
}

static inline int bpf_objects__attach(struct bpf_objects *objects __maybe_unused,
				      struct evlist *evlist __maybe_unused,
				      const struct record_opts *opts __maybe_unused,
				      struct perf_env *env __maybe_unused)
{
	return 0;
}

static inline int bpf_objects__enable(struct bpf_objects *objects __maybe_unused)
{
	return 0;
}

static inline void evsel__toggle_bpf_output(const struct evsel *evsel __maybe_unused,
					    bool enable __maybe_unused)
{
}

static inline bool bpf_objects__have_rings(struct bpf_objects *objects __maybe_unused)
{
	return false;
}

static inline int bpf_objects__read(struct bpf_objects *objects __maybe_unused,
				    int (*write)(void *to, void *data, size_t size) __maybe_unused,
				    void *to __maybe_unused)
{
	return 0;
}

static inline void bpf_objects__start_new_file(struct bpf_objects *objects __maybe_unused)
{
}

static inline void bpf_objects__detach(struct bpf_objects *objects __maybe_unused)
{
}

static inline u64 evsel__bpf_output_lost(const struct evsel *evsel __maybe_unused)
{
	return 0;
}

static inline void bpf_objects__warn_about_losses(struct bpf_objects *objects __maybe_unused)
{
}

static inline void bpf_objects__delete(struct bpf_objects *objects __maybe_unused)
{
}
#endif

#endif /* __PERF_BPF_OBJECT_H */
