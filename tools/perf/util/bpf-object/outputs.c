// SPDX-License-Identifier: GPL-2.0
/* Puts a bpf-output event behind each of a BPF object's output maps. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <bpf/bpf.h>
#include <bpf/btf.h>
#include <bpf/libbpf.h>
#include <internal/lib.h>
#include <internal/xyarray.h>
#include <linux/string.h>
#include <perf/cpumap.h>
#include <perf/evsel.h>

#include "../bpf-object.h"
#include "../bpf-output.h"
#include "../bpf-output-types.h"
#include "../btf-shape.h"
#include "../debug.h"
#include "../evlist.h"
#include "../evsel.h"
#include "../parse-events.h"
#include "../record.h"
#include "layout.h"
#include "object.h"
#include "reader.h"

/* A map whose values are of this type takes tagged records. */
#define TAG_TYPE_NAME		"perf_bpf_tag"

/* With their trailers, the smallest records take this many times the room. */
#define RING_GROWTH		4
#define MAX_GROWN_RING		(2U * 1024 * 1024)

/* The outputs that have an event. */
static LIST_HEAD(recorded_outputs);

static bool is_ring(const struct bpf_map *map)
{
	return bpf_map__type(map) == BPF_MAP_TYPE_RINGBUF;
}

static bool is_output(const struct bpf_map *map)
{
	return is_ring(map) || bpf_map__type(map) == BPF_MAP_TYPE_PERF_EVENT_ARRAY;
}

/* What -m gives each CPU. */
static u32 buffer_size(const struct record_opts *opts)
{
	return evlist__mmap_size(opts->mmap_pages) - page_size;
}

/* The map's declared type is that of its records, unless it is the usual int for an FD. */
static int output__find_type(struct output *output, struct object *object,
			     struct btf_shapes *shapes)
{
	u32 id = bpf_map__btf_value_type_id(output->map);
	const struct btf_shape_type *type = btf_shapes__find(shapes, id);

	if (!type)
		return 0;

	if (!type->shape) {
		pr_err("%s: the type of map %s is refused: %s\n", object->path,
		       bpf_map__name(output->map), type->error);
		return -EINVAL;
	}

	output->typed = is_ring(output->map) || type->shape->kind != BTF_SHAPE_INT ||
			type->shape->size != sizeof(int);
	output->tagged = !strcmp(type->name, TAG_TYPE_NAME);
	output->type_id = id;
	return 0;
}

/* Whatever was declared, the kernel wants FDs by CPU, and drops the records of any other CPU. */
static int resize_array(struct bpf_map *map)
{
	int nr_cpus = libbpf_num_possible_cpus();

	if (nr_cpus < 0)
		return nr_cpus;

	return bpf_map__set_key_size(map, sizeof(int)) ?:
	       bpf_map__set_value_size(map, sizeof(int)) ?:
	       bpf_map__set_max_entries(map, max_t(u32, bpf_map__max_entries(map), nr_cpus));
}

/* libbpf would pass on the type of the values, which the kernel refuses. */
static int create_ring(struct bpf_map *map, const struct record_opts *opts)
{
	u32 size = bpf_map__max_entries(map);
	int fd, err;

	if (!size)
		size = buffer_size(opts);
	else if (size < MAX_GROWN_RING)
		size = min(RING_GROWTH * size, MAX_GROWN_RING);

	fd = bpf_map_create(BPF_MAP_TYPE_RINGBUF, bpf_map__name(map), 0, 0, size, NULL);
	if (fd < 0)
		return fd;

	err = bpf_map__reuse_fd(map, fd);
	close(fd);
	return err;
}

static int object__add_output(struct object *object, struct bpf_map *map,
			      struct btf_shapes *shapes, const struct record_opts *opts)
{
	struct output *output = &object->outputs[object->nr_outputs++];
	int err;

	output->map = map;
	err = output__find_type(output, object, shapes);
	if (err)
		return err;

	/* A pinned map would be shared with another reader, and each would take the other's. */
	err = bpf_map__set_pin_path(map, NULL) ?:
	      is_ring(map) ? create_ring(map, opts) : resize_array(map);
	return err ? object__fail(object, "set up map ", bpf_map__name(map), err) : 0;
}

int object__find_outputs(struct object *object, const struct record_opts *opts)
{
	struct btf_shapes *shapes;
	struct bpf_map *map;
	u32 size, nr = 0;
	const void *btf;
	int err = 0;

	bpf_object__for_each_map(map, object->bpf)
		nr += is_output(map);
	if (!nr) {
		pr_err("%s: it has no BPF_MAP_TYPE_PERF_EVENT_ARRAY or BPF_MAP_TYPE_RINGBUF to record.\n",
		       object->path);
		return -ENOENT;
	}

	object->outputs = calloc(nr, sizeof(*object->outputs));
	object->streams = calloc(nr, sizeof(*object->streams));
	object->guard.maps = calloc(nr, sizeof(*object->guard.maps));
	if (!object->outputs || !object->streams || !object->guard.maps)
		return -ENOMEM;

	btf = btf__raw_data(bpf_object__btf(object->bpf), &size);
	shapes = btf ? btf_shapes__new(btf, size) : NULL;
	if (!shapes)
		return object__fail(object, "read its BTF", "", -errno);

	bpf_object__for_each_map(map, object->bpf) {
		const struct bpf_map *inner = bpf_map__inner_map(map);

		if (is_output(map))
			err = object__add_output(object, map, shapes, opts);
		/* A pinned map of maps would still hold the output maps of an earlier run. */
		else if (inner && is_output(inner))
			err = bpf_map__set_pin_path(map, NULL);
		if (err)
			break;
	}
	btf_shapes__delete(shapes);
	return err;
}

int object__make_guard(struct object *object, const struct bpf_tasks *tasks,
		       const struct record_opts *opts)
{
	struct bpf_guard *guard = &object->guard;
	struct bpf_map *map;
	int err;

	for (u32 i = 0; i < object->nr_outputs; i++) {
		map = object->outputs[i].map;
		guard->maps[i] = (struct bpf_guard_map){
			.fd		= bpf_map__fd(map),
			.is_ring	= is_ring(map),
			.ring_size	= bpf_map__max_entries(map),
		};

		/* BPF cannot read perf's own clock. */
		if (is_ring(map) && !opts->use_clockid) {
			pr_err("%s: ring buffer %s cannot be recorded beside an AUX area event, unless -k is given.\n",
			       object->path, bpf_map__name(map));
			return -EINVAL;
		}
	}

	bpf_object__for_each_map(map, object->bpf) {
		guard->has_map_of_maps |= bpf_map__type(map) == BPF_MAP_TYPE_ARRAY_OF_MAPS ||
					  bpf_map__type(map) == BPF_MAP_TYPE_HASH_OF_MAPS;
	}
	guard->tasks = tasks;
	guard->nr_maps = object->nr_outputs;
	guard->spare_size = opts->use_clockid ? buffer_size(opts) : 0;

	err = bpf_guard__init(guard);
	return err ? object__fail(object, "make perf's own maps for it", "", err) : 0;
}

static int object__add_event(struct object *object, u32 i, struct evlist *evlist, bool system_wide)
{
	struct output *output = &object->outputs[i];
	const char *map = bpf_map__name(output->map);
	struct evsel *evsel;
	char *name;

	if (!evlist__has_name(evlist, map))
		name = strdup(map);
	else if (asprintf(&name, "%s:%s", bpf_object__name(object->bpf), map) < 0)
		name = NULL;

	/* The kernel does not take an inherited event into a map. */
	if (!name || parse_event(evlist, "bpf-output/no-inherit=1,period=1/")) {
		free(name);
		return object__fail(object, "make an event for map ", map, -EINVAL);
	}

	evsel = evlist__last(evlist);
	free(evsel->name);
	evsel->name = name;
	evsel->uniquified_name = true;
	evsel->core.system_wide = system_wide;
	if (is_ring(output->map))
		evsel->core.attr.config1 = BPF_OUTPUT_COUNTS_PADDING;

	object->streams[i].evsel = evsel__get(evsel);
	output->object = object;
	list_add_tail(&output->recorded, &recorded_outputs);
	return 0;
}

static int object__relocate_types(struct object *object)
{
	u32 *types = calloc(object->nr_outputs, sizeof(*types));
	bool tagged = false;
	size_t nr = 0;

	if (!types)
		return -ENOMEM;

	for (u32 i = 0; i < object->nr_outputs; i++) {
		if (object->outputs[i].typed)
			types[nr++] = object->outputs[i].type_id;
		tagged |= object->outputs[i].tagged;
	}
	if (nr)
		object->record_btf = btf__new_as_relocated(bpf_object__btf(object->bpf),
							   object->path, types, nr, tagged);
	free(types);
	return nr && !object->record_btf ? -EINVAL : 0;
}

int object__add_events(struct object *object, struct evlist *evlist, const struct record_opts *opts)
{
	int err = object__relocate_types(object);

	for (u32 i = 0; !err && i < object->nr_outputs; i++)
		err = object__add_event(object, i, evlist, !target__has_cpu(&opts->target));
	if (err)
		return err;

	if (opts->target.cpu_list)
		object->cpus = perf_cpu_map__new(opts->target.cpu_list);

	object->reader = bpf_reader__new(&object->guard, object->streams, opts->clockid);
	if (!object->reader)
		return object__fail(object, "map its ring buffers", "", -errno);

	err = perf_evlist__add_pollfd(evlist__core(evlist), bpf_reader__fd(object->reader), NULL,
				      POLLIN,
				      fdarray_flag__nonfilterable | fdarray_flag__non_perf_event);
	return min(err, 0);
}

static int fill_array(struct bpf_map *map, struct perf_evsel *evsel)
{
	struct perf_cpu cpu;
	unsigned int idx;

	perf_cpu_map__for_each_cpu(cpu, idx, evsel->cpus) {
		int key = cpu.cpu;
		int err = bpf_map_update_elem(bpf_map__fd(map), &key,
					      xyarray__entry(evsel->fd, idx, 0), BPF_ANY);

		if (err)
			return err;
	}
	return 0;
}

static int object__save_types(struct object *object, struct perf_env *env)
{
	struct bpf_output_event *events = calloc(object->nr_outputs, sizeof(*events));
	size_t nr = 0;
	const void *btf;
	u32 size;
	int err;

	if (!events)
		return -ENOMEM;

	for (u32 i = 0; i < object->nr_outputs; i++) {
		const struct output *output = &object->outputs[i];

		if (!output->typed)
			continue;

		events[nr].evsel = object->streams[i].evsel;
		events[nr++].type_id = output->tagged ? BPF_OUTPUT_TAGGED : output->type_id;
	}

	btf = btf__raw_data(object->record_btf, &size);
	err = btf ? perf_env__add_bpf_output_object(env, btf, size, events, nr) : -ENOMEM;
	if (err == -E2BIG)
		pr_err("%s: the objects have more than %d MiB of BTF.\n", object->path,
		       BPF_OUTPUT_TYPES_MAX_MIB);
	free(events);
	return err;
}

int object__connect_outputs(struct object *object, struct perf_env *env)
{
	for (u32 i = 0; i < object->nr_outputs; i++) {
		struct perf_evsel *evsel = &object->streams[i].evsel->core;
		struct bpf_map *map = object->outputs[i].map;
		/* perf record goes on without an event that it could not open. */
		int err = !evsel->ids ? -EBADF : is_ring(map) ? 0 : fill_array(map, evsel);

		if (err)
			return object__fail(object, "record map ", bpf_map__name(map), err);
	}
	return object->record_btf ? object__save_types(object, env) : 0;
}

/* Returns the object that @evsel records a map of, and sets @i to that map's index. */
static struct object *evsel__find_output(const struct evsel *evsel, u32 *i)
{
	struct output *output;

	list_for_each_entry(output, &recorded_outputs, recorded) {
		*i = output - output->object->outputs;
		if (output->object->streams[*i].evsel == evsel)
			return output->object;
	}
	return NULL;
}

void evsel__toggle_bpf_output(const struct evsel *evsel, bool enable)
{
	u32 i;
	struct object *object = evsel__find_output(evsel, &i);

	for (u32 nr = 0; object && nr < object->guard.nr_cpus; nr++) {
		struct perf_cpu cpu = { .cpu = nr };

		if (!object->cpus || perf_cpu_map__has(object->cpus, cpu))
			WRITE_ONCE(bpf_guard__cell(&object->guard, i, nr)->open, enable);
	}
}

static u64 object__nr_dropped(struct object *object, u32 i)
{
	u64 nr = 0;

	for (u32 cpu = 0; cpu < object->guard.nr_cpus; cpu++)
		nr += bpf_guard__cell(&object->guard, i, cpu)->lost;
	return nr;
}

u64 evsel__bpf_output_lost(const struct evsel *evsel)
{
	u32 i;
	struct object *object = evsel__find_output(evsel, &i);

	return object ? object__nr_dropped(object, i) + object->streams[i].nr_unfit : 0;
}

static u64 nr_lost_by_kernel(struct perf_evsel *evsel)
{
	struct perf_counts_values count;
	u64 lost = 0;

	for (int idx = 0; idx < xyarray__max_x(evsel->fd); idx++) {
		if (!perf_evsel__read(evsel, idx, 0, &count))
			lost += count.lost;
	}
	return lost;
}

void object__warn_about_outputs(struct object *object)
{
	for (u32 i = 0; i < object->nr_outputs; i++) {
		const struct bpf_stream *stream = &object->streams[i];
		const struct bpf_map *map = object->outputs[i].map;
		unsigned long long nr;

		nr = nr_lost_by_kernel(&stream->evsel->core) + object__nr_dropped(object, i);
		if (nr)
			pr_warning("%s: %llu records of map %s were lost. %s\n", object->path, nr,
				   bpf_map__name(map),
				   is_ring(map) ? "Try a larger max_entries." : "Try a larger -m.");

		nr = stream->nr_unfit;
		if (nr)
			pr_warning("%s: %llu records of map %s were lost, being too large for a sample or written past their end.\n",
				   object->path, nr, bpf_map__name(map));

		nr = stream->nr_read;
		if (nr && !is_ring(map))
			pr_warning("%s: %llu records of map %s have no address or call chain. They were sent where perf had no event, as on a CPU that came online during the run.\n",
				   object->path, nr, bpf_map__name(map));
	}
}

void object__delete_outputs(struct object *object)
{
	for (u32 i = 0; i < object->nr_outputs; i++) {
		if (object->outputs[i].object)
			list_del(&object->outputs[i].recorded);
		evsel__put(object->streams[i].evsel);
	}
	bpf_reader__delete(object->reader);
	bpf_guard__exit(&object->guard);
	perf_cpu_map__put(object->cpus);
	btf__free(object->record_btf);
	free(object->guard.maps);
	free(object->streams);
	free(object->outputs);
}
