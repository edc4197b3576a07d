// SPDX-License-Identifier: GPL-2.0
/* Makes the samples of bpf-output events from the records in BPF ring buffers. */
#include "reader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/epoll.h>
#include <bpf/libbpf.h>
#include <internal/cpumap.h>
#include <internal/xyarray.h>
#include <linux/kernel.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "../bpf-output.h"
#include "../event.h"
#include "../evsel.h"
#include "../sample.h"
#include "../synthetic-events.h"
#include "guard.h"

#define MAX_EVENT_SIZE	(PERF_SAMPLE_MAX_SIZE - sizeof(u64))
/* More than a COMM event with every kind of ID. */
#define MAX_COMM_SIZE	128
#define NR_NAMES	1024

/* One ring buffer. */
struct source {
	struct bpf_reader	*reader;
	struct ring_buffer	*ring;
	/* The map that a record with no trailer counts against. */
	u32			map;
	/* How many records it can hold, and how many more to take this time. */
	u32			capacity, budget;
};

struct bpf_reader {
	struct bpf_guard	*guard;
	struct bpf_stream	*streams;
	struct source		*sources;
	u32			nr_sources;
	int			epoll;
	/* Not polled, or a program that sees perf's own calls would keep waking perf. */
	struct ring_buffer	*sink;
	/* The events' clock, and how far it is ahead of the trailers'. */
	clockid_t		clock;
	s64			clock_offset;

	/* During bpf_reader__read(). */
	int			(*write)(void *to, void *data, size_t size);
	void			*to;
	int			err;

	/* The names that were last written, by a hash of the thread ID. */
	struct name {
		u64	ids;
		char	comm[16];
	}			names[NR_NAMES];

	u8			raw[PERF_SAMPLE_MAX_SIZE];
	/* Events that are yet to be written. */
	size_t			used;
	u64			events[2 * PERF_SAMPLE_MAX_SIZE / sizeof(u64)];
};

static void bpf_reader__flush(struct bpf_reader *reader)
{
	if (reader->used && !reader->err)
		reader->err = reader->write(reader->to, reader->events, reader->used);
	reader->used = 0;
}

/* Returns room for an event of up to @size bytes, zeroed. */
static union perf_event *bpf_reader__room(struct bpf_reader *reader, size_t size)
{
	if (reader->used + size > sizeof(reader->events))
		bpf_reader__flush(reader);
	return memset((void *)reader->events + reader->used, 0, size);
}

/* The kernel reports no fork, exec or new name from a CPU that came online after perf started. */
static void bpf_reader__add_name(struct bpf_reader *reader, const struct perf_sample *sample,
				 const struct bpf_guard_trailer *trailer)
{
	struct name *name = &reader->names[sample->tid % NR_NAMES];
	union perf_event *event;
	size_t size;

	if ((pid_t)sample->tid <= 0 ||
	    (name->ids == trailer->ids && !memcmp(name->comm, trailer->comm, sizeof(name->comm))))
		return;

	name->ids = trailer->ids;
	memcpy(name->comm, trailer->comm, sizeof(name->comm));

	event = bpf_reader__room(reader, MAX_COMM_SIZE);
	event->header.type = PERF_RECORD_COMM;
	event->comm.pid = sample->pid;
	event->comm.tid = sample->tid;
	memcpy(event->comm.comm, name->comm, sizeof(name->comm) - 1);

	size = sizeof(event->comm);
	if (sample->evsel->core.attr.sample_id_all)
		size += perf_event__synthesize_id_sample((void *)event + size,
							 sample->evsel->core.attr.sample_type,
							 sample);
	event->header.size = size;
	reader->used += size;
}

/* For a CPU that has no event, any of the event's IDs will do. */
static u64 evsel__id_on_cpu(struct evsel *evsel, u32 cpu)
{
	int idx = perf_cpu_map__idx(evsel->core.cpus, (struct perf_cpu){ .cpu = cpu });
	struct perf_sample_id *id = xyarray__entry(evsel->core.sample_id, max(idx, 0), 0);

	return id->id;
}

static bool bpf_reader__add_sample(struct bpf_reader *reader, struct evsel *evsel,
				   const void *data, const struct bpf_guard_trailer *trailer)
{
	const struct perf_event_attr *attr = &evsel->core.attr;
	bool counted = attr->config1 & BPF_OUTPUT_COUNTS_PADDING;
	struct ip_callchain callchain = {};
	struct perf_sample sample = {
		.evsel		= evsel,
		.pid		= trailer->ids >> 32,
		.tid		= trailer->ids,
		.time		= trailer->time + reader->clock_offset,
		.cpu		= trailer->cell % reader->guard->nr_cpus,
		.period		= 1,
		.callchain	= &callchain,
		.raw_data	= reader->raw,
		.raw_size	= PERF_ALIGN(trailer->size + counted + sizeof(u32), sizeof(u64)) -
				  sizeof(u32),
	};
	union perf_event *event;
	size_t size;

	size = perf_event__sample_event_size(&sample, attr->sample_type, attr->read_format,
					     attr->branch_sample_type);
	if (size > MAX_EVENT_SIZE)
		return false;

	memcpy(reader->raw, data, trailer->size);
	memset(reader->raw + trailer->size, 0, sample.raw_size - trailer->size);
	if (counted)
		reader->raw[sample.raw_size - 1] = sample.raw_size - trailer->size;

	sample.id = evsel__id_on_cpu(evsel, sample.cpu);
	sample.stream_id = sample.id;
	bpf_reader__add_name(reader, &sample, trailer);

	event = bpf_reader__room(reader, size);
	event->header.type = PERF_RECORD_SAMPLE;
	event->header.misc = PERF_RECORD_MISC_KERNEL;
	event->header.size = size;
	perf_event__synthesize_sample(event, attr->sample_type, attr->read_format,
				      attr->branch_sample_type, &sample);
	reader->used += size;
	return true;
}

/* A program can write past the size that it asked for, and so over the trailer. */
static const struct bpf_guard_trailer *find_trailer(const struct bpf_guard *guard,
						    const void *data, size_t size)
{
	const struct bpf_guard_trailer *trailer;

	if (size < sizeof(*trailer) || size % sizeof(u64))
		return NULL;

	size -= sizeof(*trailer);
	trailer = data + size;
	if (trailer->size > size || size - trailer->size >= sizeof(u64) ||
	    trailer->cell >= guard->nr_maps * guard->nr_cpus)
		return NULL;
	return trailer;
}

static int source__take(void *context, void *data, size_t size)
{
	struct source *source = context;
	struct bpf_reader *reader = source->reader;
	const struct bpf_guard_trailer *trailer = find_trailer(reader->guard, data, size);
	struct bpf_stream *stream = &reader->streams[source->map];

	if (trailer)
		stream = &reader->streams[trailer->cell / reader->guard->nr_cpus];

	if (trailer && bpf_reader__add_sample(reader, stream->evsel, data, trailer))
		stream->nr_read++;
	else
		stream->nr_unfit++;

	/* An error makes libbpf stop after this record. */
	return --source->budget ? 0 : -EAGAIN;
}

static int discard(void *context __maybe_unused, void *data __maybe_unused,
		   size_t size __maybe_unused)
{
	return 0;
}

static int bpf_reader__add_source(struct bpf_reader *reader, int fd, u32 size, u32 map)
{
	struct source *source = &reader->sources[reader->nr_sources++];
	/* A ring buffer also counts as readable while its next record is being written. */
	struct epoll_event edge = { .events = EPOLLIN | EPOLLET };

	source->reader = reader;
	source->map = map;
	source->capacity = size / sizeof(struct bpf_guard_trailer);
	source->ring = ring_buffer__new(fd, source__take, source, NULL);
	if (!source->ring || epoll_ctl(reader->epoll, EPOLL_CTL_ADD, fd, &edge))
		return -errno;
	return 0;
}

struct bpf_reader *bpf_reader__new(struct bpf_guard *guard, struct bpf_stream *streams,
				   clockid_t clock)
{
	struct bpf_reader *reader = zalloc(sizeof(*reader));
	int err;

	if (!reader)
		return NULL;

	reader->guard = guard;
	reader->streams = streams;
	reader->clock = clock;
	reader->sources = calloc(guard->nr_maps + 1, sizeof(*reader->sources));
	reader->epoll = epoll_create1(EPOLL_CLOEXEC);
	err = !reader->sources || reader->epoll < 0 ? -errno : 0;

	for (u32 i = 0; !err && i < guard->nr_maps; i++) {
		if (guard->maps[i].is_ring)
			err = bpf_reader__add_source(reader, guard->maps[i].fd,
						     guard->maps[i].ring_size, i);
	}
	if (!err && guard->spare)
		err = bpf_reader__add_source(reader, guard->spare, guard->spare_size, 0);
	if (!err && guard->sink_fills) {
		reader->sink = ring_buffer__new(guard->sink, discard, NULL, NULL);
		err = reader->sink ? 0 : -errno;
	}
	if (!err)
		return reader;

	bpf_reader__delete(reader);
	errno = -err;
	return NULL;
}

void bpf_reader__delete(struct bpf_reader *reader)
{
	if (!reader)
		return;

	for (u32 i = 0; i < reader->nr_sources; i++)
		ring_buffer__free(reader->sources[i].ring);
	ring_buffer__free(reader->sink);
	if (reader->epoll >= 0)
		close(reader->epoll);
	free(reader->sources);
	free(reader);
}

int bpf_reader__fd(struct bpf_reader *reader)
{
	return reader->epoll;
}

static s64 read_clock(clockid_t clock)
{
	struct timespec now = {};

	clock_gettime(clock, &now);
	return (s64)now.tv_sec * NSEC_PER_SEC + now.tv_nsec;
}

/* The best of a few tries, as perf may be preempted between two readings. */
static s64 clock_offset(clockid_t clock)
{
	s64 offset = 0, least = INT64_MAX;

	for (int i = 0; clock != CLOCK_MONOTONIC && i < 3; i++) {
		s64 before = read_clock(CLOCK_MONOTONIC), other = read_clock(clock);
		s64 spread = read_clock(CLOCK_MONOTONIC) - before;

		if (spread < least) {
			least = spread;
			offset = other - before - spread / 2;
		}
	}
	return offset;
}

int bpf_reader__read(struct bpf_reader *reader, int (*write)(void *to, void *data, size_t size),
		     void *to)
{
	struct epoll_event ready;

	for (u32 i = 0; i < reader->nr_sources; i++) {
		if (epoll_wait(reader->epoll, &ready, 1, 0) <= 0)
			break;
	}

	reader->write = write;
	reader->to = to;
	reader->clock_offset = clock_offset(reader->clock);
	for (u32 i = 0; i < reader->nr_sources; i++) {
		/* No more, so that a flood starves nothing else. */
		reader->sources[i].budget = reader->sources[i].capacity;
		ring_buffer__consume(reader->sources[i].ring);
	}
	if (reader->sink)
		ring_buffer__consume_n(reader->sink, BPF_GUARD_SINK_SIZE / BPF_RINGBUF_HDR_SZ);
	bpf_reader__flush(reader);
	return reader->err;
}

void bpf_reader__forget_names(struct bpf_reader *reader)
{
	memset(reader->names, 0, sizeof(reader->names));
}
