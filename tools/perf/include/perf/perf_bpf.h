/* SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause) */
/*
 * For BPF programs that are run by perf record --bpf-object. See
 * perf-bpf-output(1). Include vmlinux.h or <linux/bpf.h> first.
 *
 * Everything here is inlined, since not every JIT has BPF-to-BPF calls.
 */
#ifndef _LINUX_PERF_BPF_H
#define _LINUX_PERF_BPF_H

#include <bpf/bpf_core_read.h>
#include <bpf/bpf_helpers.h>

/* What comes before each record in a map of several types. perf knows it by name. */
struct perf_bpf_tag {
	__u32 type_id;
	__u32 size;
};

/* The type of such a map: "struct perf_bpf_map events SEC(".maps");" */
struct perf_bpf_map {
	__uint(type, BPF_MAP_TYPE_PERF_EVENT_ARRAY);
	__type(value, struct perf_bpf_tag);
};

/* The same as a ring buffer, of the size that perf record -m gives. */
struct perf_bpf_ringbuf {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__type(value, struct perf_bpf_tag);
};

#define __perf_bpf_is(map, kind) __builtin_types_compatible_p(typeof(*(map)), struct kind)

/* The type of a record to fill in place, whose member "data" is a @type. */
#define PERF_BPF_RECORD(type)						\
	struct {							\
		struct perf_bpf_tag tag;				\
		typeof(type) data __attribute__((packed, aligned(8)));	\
	}

/*
 * Send the first @data_size bytes of a PERF_BPF_RECORD()'s data. Returns what
 * bpf_perf_event_output() or bpf_ringbuf_output() does.
 */
#define perf_bpf_submit(ctx, map, record, data_size) ({					\
	void *__perf_ctx = (ctx), *__perf_map = (map);					\
	typeof(*(record)) *__perf_record = (record);					\
	__u64 __perf_size = (data_size);						\
											\
	_Static_assert(__perf_bpf_is(map, perf_bpf_map) ||				\
		       __perf_bpf_is(map, perf_bpf_ringbuf),				\
		       "the map must be a struct perf_bpf_map or perf_bpf_ringbuf");	\
	__perf_record->tag.type_id = bpf_core_type_id_local(__perf_record->data);	\
	__perf_record->tag.size = __perf_size;						\
	__perf_size += sizeof(struct perf_bpf_tag);					\
	__perf_bpf_is(map, perf_bpf_ringbuf) ?						\
		bpf_ringbuf_output(__perf_map, __perf_record, __perf_size, 0) :		\
		bpf_perf_event_output(__perf_ctx, __perf_map, BPF_F_CURRENT_CPU,	\
				      __perf_record, __perf_size);			\
})

/* Send the value that @ptr points to, by way of a copy on the stack. */
#define perf_bpf_output(ctx, map, ptr) ({					\
	PERF_BPF_RECORD(*(ptr)) __perf_copy;					\
										\
	__builtin_memcpy((char *)&__perf_copy + sizeof(struct perf_bpf_tag),	\
			 (ptr), sizeof(*(ptr)));				\
	perf_bpf_submit(ctx, map, &__perf_copy, sizeof(*(ptr)));		\
})

/* The size of a thread's name, with its NUL. */
#define PERF_BPF_COMM_LEN	16
#define PERF_BPF_PATTERN_LEN	32

/* What is needed of the kernel's types. The loader finds where it really is. */
#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)
struct hlist_head___perf {
	void *first;
};

struct hlist_node___perf {
	void *next;
};

struct pid___perf {
	struct hlist_head___perf tasks[2];
};

struct signal_struct___perf {
	void *pids[2];
};

struct task_struct___perf {
	void *group_leader, *thread_pid, *signal;
	struct hlist_node___perf pid_links[2];
	char comm[PERF_BPF_COMM_LEN];
};

#pragma clang attribute pop

#define __PERF_BPF_PIDTYPE_TGID 1

/* A pointer of the kernel's may have 4 bytes, though a BPF program's have 8. */
static __always_inline void *__perf_bpf_read_pointer(const void *address)
{
	__u64 wide = 0;
	__u32 narrow = 0;

	if (bpf_core_field_size(struct task_struct___perf, signal) == sizeof(narrow)) {
		bpf_probe_read_kernel(&narrow, sizeof(narrow), address);
		return (void *)(__u64)narrow;
	}
	bpf_probe_read_kernel(&wide, sizeof(wide), address);
	return (void *)wide;
}

static __always_inline struct task_struct___perf *__perf_bpf_leader(void)
{
	struct task_struct___perf *task = (void *)bpf_get_current_task();
	void *leader = __perf_bpf_read_pointer(&task->group_leader);
	struct signal_struct___perf *signal;
	struct pid___perf *pid;
	char *link;

	if (leader == task || __perf_bpf_read_pointer(&task->thread_pid))
		return leader;

	/* This thread has been released, so its leader may have been freed. */
	signal = __perf_bpf_read_pointer(&task->signal);
	pid = __perf_bpf_read_pointer(&signal->pids[__PERF_BPF_PIDTYPE_TGID]);
	link = pid ? __perf_bpf_read_pointer(&pid->tasks[__PERF_BPF_PIDTYPE_TGID].first) : NULL;
	if (!link)
		return NULL;

	return (void *)(link - bpf_core_field_offset(task->pid_links[__PERF_BPF_PIDTYPE_TGID]));
}

/* Get the name of the current task's main thread, as in a trace event's filter. */
static __always_inline void perf_bpf_leader_comm(char name[PERF_BPF_COMM_LEN])
{
	struct task_struct___perf *leader = __perf_bpf_leader();

	if (leader)
		bpf_probe_read_kernel(name, PERF_BPF_COMM_LEN, &leader->comm);
	else
		__builtin_memset(name, 0, PERF_BPF_COMM_LEN);
}

/* Is the string in the @size bytes at @str equal to @constant? It need have no NUL. */
static __always_inline int perf_bpf_streq(const char *str, __u32 size, const char *constant)
{
	return __builtin_strlen(constant) <= size && !bpf_strncmp(str, size, constant);
}

/* Bit i is set where @name[i] is @c. With no branches, the verifier has one path to follow. */
static __always_inline __u32 __perf_bpf_positions(const char name[PERF_BPF_COMM_LEN], char c)
{
	__u32 positions = 0;

#pragma unroll
	for (int i = 0; i < PERF_BPF_COMM_LEN; i++) {
		__u64 difference = (__u8)(name[i] ^ c);

		barrier_var(difference);
		positions |= (difference - 1) >> 63 << i;
	}
	return positions;
}

static __always_inline int __perf_bpf_comm_matches(const char name[PERF_BPF_COMM_LEN],
						   const char *pattern, int length)
{
	/* Bit i is set if the pattern so far matches the first i characters. */
	__u32 matched = 1, nuls = __perf_bpf_positions(name, '\0');

#pragma unroll
	for (int i = 0; i < PERF_BPF_PATTERN_LEN; i++) {
		if (i >= length)
			break;

		if (pattern[i] == '*')
			matched |= -matched;
		else if (pattern[i] == '?')
			matched <<= 1;
		else
			matched = (matched & __perf_bpf_positions(name, pattern[i])) << 1;
	}
	return (matched & nuls & -nuls) != 0;
}

/* Does a thread's name match @pattern, a string literal in which '*' and '?' are wild? */
#define perf_bpf_comm_matches(name, pattern) ({						\
	_Static_assert(sizeof("" pattern) <= PERF_BPF_PATTERN_LEN, "the pattern is too long"); \
	__perf_bpf_comm_matches(name, pattern, sizeof(pattern) - 1);			\
})

/* Is the name of the current task's main thread @constant? */
static __always_inline int perf_bpf_leader_comm_is(const char *constant)
{
	char name[PERF_BPF_COMM_LEN];

	perf_bpf_leader_comm(name);
	return perf_bpf_streq(name, sizeof(name), constant);
}

#endif /* _LINUX_PERF_BPF_H */
