/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_READER_H
#define __PERF_BPF_OBJECT_READER_H

#include <stddef.h>
#include <time.h>
#include <linux/types.h>

struct bpf_guard;
struct bpf_reader;
struct evsel;

/* Where the records of one of a guard's maps go. */
struct bpf_stream {
	struct evsel	*evsel;
	/* Records that were made into samples, and those that were too large or had no trailer. */
	u64		nr_read, nr_unfit;
};

/*
 * Read the ring buffers of @guard, the spare one among them. @streams has an element
 * for each of its maps. Returns NULL and sets errno on failure.
 */
struct bpf_reader *bpf_reader__new(struct bpf_guard *guard, struct bpf_stream *streams,
				   clockid_t clock);
void bpf_reader__delete(struct bpf_reader *reader);

/* What to poll. It does not tell of records that were sent with BPF_RB_NO_WAKEUP. */
int bpf_reader__fd(struct bpf_reader *reader);

/* Pass what has arrived to @write, as perf events. Returns a negative error if that does. */
int bpf_reader__read(struct bpf_reader *reader, int (*write)(void *to, void *data, size_t size),
		     void *to);
/* Write each task's name again, for a new file. */
void bpf_reader__forget_names(struct bpf_reader *reader);

#endif /* __PERF_BPF_OBJECT_READER_H */
