// SPDX-License-Identifier: GPL-2.0
/*
 * Lets BPF code tell whether the current task belongs to perf's target.
 *
 * The tasks are in a hash map. Those that perf names are there by thread ID, until
 * they exec or exit and the ID may pass to another. From then on, and from its
 * birth for a descendant, a task is there by the address of its task_struct. That
 * is what raw tracepoints give, so neither the kernel's BTF nor tracefs is needed.
 */
#include "tasks.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <api/fs/fs.h>
#include <bpf/bpf.h>
#include <linux/zalloc.h>
#include <perf/threadmap.h>

#include "../debug.h"
#include "code.h"

/* The map is allocated whole, so that a burst of forks cannot find it short of memory. */
#define MAX_TASKS		131072
/* The inode of the first PID namespace, and the kernel's own form of a dev_t. */
#define INITIAL_PID_NS		0xeffffffcU
#define KERNEL_MINOR_BITS	20

/* A key is an address, twice a thread ID plus one, or this: how many tasks found no room. */
#define OVERFLOWS_KEY		0

/*
 * The kernel skips a program while another task is preempted inside it on that
 * CPU. A second copy then does the work, which is harmless to do twice.
 */
#define NR_COPIES		2

enum hook { ON_BIRTH, ON_EXEC, ON_EXIT, ON_FREE, NR_HOOKS };

enum { KEY = -8, VALUE = -16 };

struct bpf_tasks {
	/* Negative unless the tasks are listed. */
	int	map;
	uid_t	uid;
	/* 0 in the first PID namespace. */
	u64	ns_inode, ns_device;
	int	programs[NR_HOOKS][NR_COPIES], links[NR_HOOKS][NR_COPIES];
};

struct bpf_tasks *bpf_tasks__new(bool listed, uid_t uid)
{
	struct bpf_tasks *tasks = zalloc(sizeof(*tasks));
	struct stat ns;
	int nr;

	if (!tasks)
		return NULL;

	if (!stat("/proc/self/ns/pid", &ns) && ns.st_ino != INITIAL_PID_NS) {
		tasks->ns_inode = ns.st_ino;
		tasks->ns_device = (u64)major(ns.st_dev) << KERNEL_MINOR_BITS | minor(ns.st_dev);
	}

	tasks->uid = uid;
	tasks->map = -1;
	if (!listed)
		return tasks;

	if (sysctl__read_int("kernel/threads-max", &nr) || nr > MAX_TASKS)
		nr = MAX_TASKS;
	tasks->map = bpf_map_create(BPF_MAP_TYPE_HASH, "perf_tasks", sizeof(u64), sizeof(u64), nr,
				    NULL);
	if (tasks->map < 0)
		zfree(&tasks);
	return tasks;
}

void bpf_tasks__delete(struct bpf_tasks *tasks)
{
	if (!tasks)
		return;

	for (int hook = 0; hook < NR_HOOKS; hook++) {
		for (int i = 0; i < NR_COPIES; i++) {
			if (tasks->links[hook][i] > 0)
				close(tasks->links[hook][i]);
			if (tasks->programs[hook][i] > 0)
				close(tasks->programs[hook][i]);
		}
	}
	if (tasks->map >= 0)
		close(tasks->map);
	free(tasks);
}

bool bpf_tasks__is_all(const struct bpf_tasks *tasks)
{
	return tasks->map < 0 && tasks->uid == BPF_TASKS_ANY_UID;
}

void bpf_tasks__emit_ids(const struct bpf_tasks *tasks, struct bpf_code *code, int slot)
{
	struct bpf_label unknown = {};

	if (!tasks->ns_inode) {
		EMIT(code, CALL(get_current_pid_tgid));
		return;
	}

	EMIT(code,
	     BPF_LD_IMM64(BPF_REG_1, tasks->ns_device),
	     BPF_LD_IMM64(BPF_REG_2, tasks->ns_inode),
	     SLOT_ADDRESS(BPF_REG_3, slot),
	     BPF_MOV64_IMM(BPF_REG_4, sizeof(struct bpf_pidns_info)),
	     CALL(get_ns_current_pid_tgid),
	     BPF_MOV64_REG(BPF_REG_1, BPF_REG_0),
	     BPF_MOV64_IMM(BPF_REG_0, -1));

	/* It fails for a task of any other namespace, even one inside perf's. */
	JUMP_IF(code, BPF_REG_1, BPF_JNE, 0, &unknown);
	EMIT(code,
	     BPF_LDX_MEM(BPF_W, BPF_REG_0, BPF_REG_FP,
			 slot + (int)offsetof(struct bpf_pidns_info, tgid)),
	     BPF_LDX_MEM(BPF_W, BPF_REG_1, BPF_REG_FP,
			 slot + (int)offsetof(struct bpf_pidns_info, pid)),
	     BPF_ALU64_IMM(BPF_LSH, BPF_REG_0, 32),
	     BPF_ALU64_REG(BPF_OR, BPF_REG_0, BPF_REG_1));
	bpf_code__place(code, &unknown);
}

/* Make @slot the key of the task in r0, and set r1 and r2 for a helper of maps. */
static void emit_address_key(const struct bpf_tasks *tasks, struct bpf_code *code, int slot)
{
	/*
	 * On a 32-bit kernel a tracepoint extends an address with zeros, and
	 * bpf_get_current_task() with its sign. Without a branch, turn an upper
	 * half of all ones into zeros.
	 */
	EMIT(code,
	     BPF_MOV64_REG(BPF_REG_1, BPF_REG_0),
	     BPF_ALU64_IMM(BPF_RSH, BPF_REG_1, 32),
	     BPF_ALU64_IMM(BPF_ADD, BPF_REG_1, 1),
	     BPF_ALU64_IMM(BPF_RSH, BPF_REG_1, 32),
	     BPF_ALU64_IMM(BPF_LSH, BPF_REG_1, 32),
	     BPF_ALU64_REG(BPF_ADD, BPF_REG_0, BPF_REG_1),
	     SPILL(slot, BPF_REG_0),
	     BPF_LD_MAP_FD(BPF_REG_1, tasks->map),
	     SLOT_ADDRESS(BPF_REG_2, slot));
}

/* The same for the current task's thread ID. */
static void emit_id_key(const struct bpf_tasks *tasks, struct bpf_code *code, int slot)
{
	bpf_tasks__emit_ids(tasks, code, slot);
	EMIT(code,
	     BPF_ALU32_IMM(BPF_LSH, BPF_REG_0, 1),
	     BPF_ALU32_IMM(BPF_OR, BPF_REG_0, 1),
	     SPILL(slot, BPF_REG_0),
	     BPF_LD_MAP_FD(BPF_REG_1, tasks->map),
	     SLOT_ADDRESS(BPF_REG_2, slot));
}

void bpf_tasks__emit_check(const struct bpf_tasks *tasks, struct bpf_code *code, int slot,
			   struct bpf_label *other)
{
	struct bpf_label found = {};

	if (tasks->uid != BPF_TASKS_ANY_UID) {
		EMIT(code, CALL(get_current_uid_gid));
		bpf_code__jump(code, BPF_JMP32_IMM(BPF_JNE, BPF_REG_0, tasks->uid, 0), other);
	}
	if (tasks->map < 0)
		return;

	EMIT(code, CALL(get_current_task));
	emit_address_key(tasks, code, slot);
	EMIT(code, CALL(map_lookup_elem));
	JUMP_IF(code, BPF_REG_0, BPF_JNE, 0, &found);

	/* A thread that waits for its exec has the value 0. */
	emit_id_key(tasks, code, slot);
	EMIT(code, CALL(map_lookup_elem));
	JUMP_IF(code, BPF_REG_0, BPF_JEQ, 0, other);
	EMIT(code, BPF_LDX_MEM(BPF_DW, BPF_REG_0, BPF_REG_0, 0));
	JUMP_IF(code, BPF_REG_0, BPF_JEQ, 0, other);
	bpf_code__place(code, &found);
}

/* Add the task in r6. */
static void emit_add(const struct bpf_tasks *tasks, struct bpf_code *code)
{
	struct bpf_label done = {};

	EMIT(code, BPF_MOV64_REG(BPF_REG_0, BPF_REG_6));
	emit_address_key(tasks, code, KEY);
	EMIT(code,
	     BPF_ST_MEM(BPF_DW, BPF_REG_FP, VALUE, 1),
	     SLOT_ADDRESS(BPF_REG_3, VALUE),
	     BPF_MOV64_IMM(BPF_REG_4, BPF_ANY),
	     CALL(map_update_elem));
	JUMP_IF(code, BPF_REG_0, BPF_JEQ, 0, &done);

	EMIT(code,
	     BPF_ST_MEM(BPF_DW, BPF_REG_FP, KEY, OVERFLOWS_KEY),
	     BPF_LD_MAP_FD(BPF_REG_1, tasks->map),
	     SLOT_ADDRESS(BPF_REG_2, KEY),
	     CALL(map_lookup_elem));
	JUMP_IF(code, BPF_REG_0, BPF_JEQ, 0, &done);
	EMIT(code,
	     BPF_LDX_MEM(BPF_DW, BPF_REG_1, BPF_REG_0, 0),
	     BPF_ALU64_IMM(BPF_ADD, BPF_REG_1, 1),
	     BPF_STX_MEM(BPF_DW, BPF_REG_0, BPF_REG_1, 0));
	bpf_code__place(code, &done);
}

/* Each hook's first argument is the task that it is about. */
static void emit_hook(const struct bpf_tasks *tasks, struct bpf_code *code, enum hook hook,
		      bool inherit)
{
	struct bpf_label other = {}, done = {};

	EMIT(code, BPF_LDX_MEM(BPF_DW, BPF_REG_6, BPF_REG_1, 0));

	if (hook == ON_EXEC || hook == ON_EXIT) {
		emit_id_key(tasks, code, KEY);
		EMIT(code, CALL(map_lookup_elem));
		JUMP_IF(code, BPF_REG_0, BPF_JEQ, 0, &done);
		emit_add(tasks, code);
		emit_id_key(tasks, code, KEY);
	} else {
		if (hook == ON_BIRTH && inherit) {
			bpf_tasks__emit_check(tasks, code, KEY, &other);
			emit_add(tasks, code);
			JUMP(code, &done);
		}
		/* At a birth too, in case the last task of that address was not seen to go. */
		bpf_code__place(code, &other);
		EMIT(code, BPF_MOV64_REG(BPF_REG_0, BPF_REG_6));
		emit_address_key(tasks, code, KEY);
	}
	EMIT(code, CALL(map_delete_elem));

	bpf_code__place(code, &done);
	EMIT(code, BPF_MOV64_IMM(BPF_REG_0, 0), BPF_EXIT_INSN());
}

static int attach_copy(struct bpf_tasks *tasks, const struct bpf_code *code, enum hook hook, int i)
{
	static const char * const tracepoints[NR_HOOKS] = {
		[ON_BIRTH]	= "task_newtask",
		[ON_EXEC]	= "sched_prepare_exec",
		[ON_EXIT]	= "sched_process_exit",
		[ON_FREE]	= "sched_process_free",
	};
	int program, link;

	program = bpf_prog_load(BPF_PROG_TYPE_RAW_TRACEPOINT, "perf_tasks", "GPL", code->insns,
				code->nr, NULL);
	if (program < 0)
		return program;
	tasks->programs[hook][i] = program;

	link = bpf_raw_tracepoint_open(tracepoints[hook], program);
	/* Older kernels have only the tracepoint at the end of an exec. */
	if (link == -ENOENT && hook == ON_EXEC)
		link = bpf_raw_tracepoint_open("sched_process_exec", program);
	if (link < 0)
		return link;
	tasks->links[hook][i] = link;
	return 0;
}

/* In a PID namespace, BPF gets no ID for a task of one that is nested in it. */
static int check_namespaces(const struct bpf_tasks *tasks, struct perf_thread_map *threads)
{
	char path[64] = "";
	struct stat ns;

	/* Another namespace's /proc has other tasks under these IDs. */
	if (!tasks->ns_inode || readlink("/proc/self", path, sizeof(path) - 1) < 0 ||
	    atoi(path) != getpid())
		return 0;

	for (int i = 0; i < perf_thread_map__nr(threads); i++) {
		pid_t tid = perf_thread_map__pid(threads, i);

		snprintf(path, sizeof(path), "/proc/%d/ns/pid", tid);
		if (!stat(path, &ns) && ns.st_ino != tasks->ns_inode) {
			pr_err("Task %d is in a PID namespace inside perf's, where BPF cannot pick it out. Use -a, or run perf in that namespace or in the first one.\n",
			       tid);
			return -EXDEV;
		}
	}
	return 0;
}

int bpf_tasks__follow(struct bpf_tasks *tasks, struct perf_thread_map *threads, bool inherit,
		      bool on_exec)
{
	u64 key = OVERFLOWS_KEY, value = 0;
	int err;

	if (tasks->map < 0)
		return 0;

	err = check_namespaces(tasks, threads) ?:
	      bpf_map_update_elem(tasks->map, &key, &value, BPF_ANY);
	value = !on_exec;
	for (int i = 0; !err && i < perf_thread_map__nr(threads); i++) {
		key = 2 * perf_thread_map__pid(threads, i) + 1;
		err = bpf_map_update_elem(tasks->map, &key, &value, BPF_ANY);
	}

	for (int hook = 0; !err && hook < NR_HOOKS; hook++) {
		struct bpf_code code = {};

		emit_hook(tasks, &code, hook, inherit);
		err = code.err;
		for (int i = 0; !err && i < NR_COPIES; i++)
			err = attach_copy(tasks, &code, hook, i);
		bpf_code__exit(&code);
	}
	return err;
}

/* A hit is lost only if every copy missed it, so this is an upper bound. */
static u64 nr_missed(struct bpf_tasks *tasks, enum hook hook)
{
	u64 least = ULLONG_MAX;

	for (int i = 0; i < NR_COPIES; i++) {
		struct bpf_prog_info info = {};
		u32 size = sizeof(info);

		bpf_obj_get_info_by_fd(tasks->programs[hook][i], &info, &size);
		least = min_t(u64, least, info.recursion_misses);
	}
	return least;
}

void bpf_tasks__warn_about_losses(struct bpf_tasks *tasks)
{
	u64 key = OVERFLOWS_KEY, nr = 0;

	if (tasks->map < 0)
		return;

	bpf_map_lookup_elem(tasks->map, &key, &nr);
	nr = DIV_ROUND_UP(nr, NR_COPIES) + nr_missed(tasks, ON_BIRTH) + nr_missed(tasks, ON_EXEC);
	if (nr)
		pr_warning("Up to %llu new tasks were not followed, so BPF records may be missing.\n",
			   (unsigned long long)nr);
}
