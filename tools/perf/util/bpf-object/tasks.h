/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_TASKS_H
#define __PERF_BPF_OBJECT_TASKS_H

#include <stdbool.h>
#include <sys/types.h>

struct bpf_code;
struct bpf_label;
struct bpf_tasks;
struct perf_thread_map;

#define BPF_TASKS_ANY_UID ((uid_t)-1)

/*
 * The tasks that are recorded: those of @uid, and if @listed only those that
 * bpf_tasks__follow() is given. Returns NULL and sets errno on failure.
 */
struct bpf_tasks *bpf_tasks__new(bool listed, uid_t uid);
void bpf_tasks__delete(struct bpf_tasks *tasks);
bool bpf_tasks__is_all(const struct bpf_tasks *tasks);

/* Take in @threads: if @inherit with their descendants, and if @on_exec from their next exec. */
int bpf_tasks__follow(struct bpf_tasks *tasks, struct perf_thread_map *threads, bool inherit,
		      bool on_exec);
void bpf_tasks__warn_about_losses(struct bpf_tasks *tasks);

/* The code that these add changes r0 to r5, and @slot. */

/* Go to @other unless the current task is recorded. */
void bpf_tasks__emit_check(const struct bpf_tasks *tasks, struct bpf_code *code, int slot,
			   struct bpf_label *other);
/* Set r0 to the current task's pid << 32 | tid, as perf's PID namespace has them, or -1. */
void bpf_tasks__emit_ids(const struct bpf_tasks *tasks, struct bpf_code *code, int slot);

#endif /* __PERF_BPF_OBJECT_TASKS_H */
