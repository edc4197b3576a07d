// SPDX-License-Identifier: GPL-2.0
/* Finds the type and the extent of the record in a bpf-output sample. */
#include "bpf-output.h"

#include <errno.h>
#include <stdarg.h>
#include <linux/kernel.h>
#include <linux/unaligned.h>

#include "bpf-output-types.h"
#include "btf-shape.h"
#include "debug.h"
#include "env.h"
#include "evlist.h"
#include "evsel.h"
#include "sample.h"
#include "session.h"

/* The kernel pads a raw sample with whatever was in the buffer, and keeps no count. */
#define MAX_PADDING	7
/* The size of struct perf_bpf_tag. */
#define TAG_SIZE	8

__printf(3, 4)
static void fail(struct bpf_output_record *record, u64 *count, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsnprintf(record->error, sizeof(record->error), fmt, args);
	va_end(args);
	++*count;
}

static u32 read_u32(const void *data, bool big_endian)
{
	return big_endian ? get_unaligned_be32(data) : get_unaligned_le32(data);
}

/* Take the tag off the front of the record. */
static bool read_tag(struct bpf_output_record *record, struct bpf_output_types *types,
		     bool big_endian, u32 *type_id)
{
	struct btf_value *value = &record->value;
	u32 size;

	if (value->size < TAG_SIZE) {
		fail(record, &types->nr_bad, "short record: %u bytes, too few for a type ID",
		     value->size);
		return false;
	}

	*type_id = read_u32(value->data, big_endian);
	size = read_u32(value->data + sizeof(u32), big_endian);
	if (size > value->size - TAG_SIZE) {
		fail(record, &types->nr_bad, "short record: %u bytes, but its tag says %u",
		     value->size - TAG_SIZE, size);
		return false;
	}

	value->data += TAG_SIZE;
	value->size = size;
	value->slack = 0;
	return true;
}

/* Returns how many bytes of what is left may still be padding. */
static u32 trim_padding(struct perf_sample *sample)
{
	u8 padding;

	if (!(sample->evsel->core.attr.config1 & BPF_OUTPUT_COUNTS_PADDING) || !sample->raw_size)
		return MAX_PADDING;

	padding = ((const u8 *)sample->raw_data)[sample->raw_size - 1];
	if (!padding || padding > MAX_PADDING + 1 || padding > sample->raw_size)
		return MAX_PADDING;

	sample->raw_size -= padding;
	return 0;
}

void bpf_output_record__decode(struct bpf_output_record *record, struct perf_sample *sample,
			       struct perf_env *env)
{
	struct bpf_output_types *types = env->bpf_output;
	struct btf_value *value = &record->value;
	const struct bpf_output_event *event;
	const struct btf_shape_type *type;
	u32 id, slack = trim_padding(sample);

	*value = (struct btf_value){
		.data	= sample->raw_data,
		.size	= sample->raw_size,
		.slack	= slack,
	};
	record->error[0] = '\0';
	if (!types || !sample->raw_data)
		return;

	event = bpf_output_types__find(types, sample->evsel);
	if (!event) {
		if (types->damaged) {
			types->refusal = types->error;
			fail(record, &types->nr_refused, "no types: %s", types->error);
		} else if (types->error) {
			pr_warning_once("BPF records are shown without types: %s\n", types->error);
		}
		return;
	}

	id = event->type_id;
	record->tagged = id == BPF_OUTPUT_TAGGED;
	if (record->tagged &&
	    !read_tag(record, types, btf_shapes__is_big_endian(event->shapes), &id))
		return;

	type = btf_shapes__find(event->shapes, id);
	if (!type && record->tagged) {
		fail(record, &types->nr_bad, "unknown type ID %u", id);
	} else if (!type || !type->shape) {
		types->refusal = type ? type->error : "it is not in the BTF";
		fail(record, &types->nr_refused, "type %u is refused: %s", id, types->refusal);
	} else if (value->size < type->shape->min_size) {
		fail(record, &types->nr_bad, "short record: %u bytes, but %s needs %u", value->size,
		     *type->name ? type->name : "its type", type->shape->min_size);
	} else {
		u32 extra = value->size - type->shape->size;

		value->shape = type->shape;
		record->type_name = type->name;
		/* The program may have sent sizeof() the type, with its own padding. */
		if (!record->tagged && type->shape->flexible)
			value->slack += type->shape->size - type->shape->min_size;
		record->extra = !type->shape->flexible && extra > value->slack ? extra : 0;
	}
}

void bpf_output_record__fprintf(const struct bpf_output_record *record, FILE *fp)
{
	u32 doubtful;

	if (*record->error)
		fprintf(fp, "<%s>", record->error);
	if (!record->value.shape)
		return;

	if (record->tagged && *record->type_name)
		fprintf(fp, "%s: ", record->type_name);

	doubtful = btf_value__fprintf(&record->value, /*json=*/false, fp);
	if (doubtful)
		fprintf(fp, " <the last %u may be padding>", doubtful);
	if (record->extra)
		fprintf(fp, " <%u more bytes>", record->extra);
}

static bool evlist__has_bpf_records(struct evlist *evlist)
{
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		if (evsel__is_bpf_output(evsel) && !evsel__is_offcpu_event(evsel))
			return true;
	}
	return false;
}

int perf_session__warn_about_bpf_output(struct perf_session *session)
{
	const struct bpf_output_types *types = perf_session__env(session)->bpf_output;
	unsigned long long lost = evlist__stats(session->evlist)->total_lost_samples;

	if (lost && evlist__has_bpf_records(session->evlist))
		pr_warning("%llu records were lost while recording.\n", lost);
	if (!types)
		return 0;

	if (types->nr_bad)
		pr_warning("%llu BPF records were too short, or of an unknown type.\n",
			   (unsigned long long)types->nr_bad);
	if (!types->nr_refused)
		return 0;

	pr_err("The type of %llu BPF records was refused: %s.\n",
	       (unsigned long long)types->nr_refused, types->refusal);
	return -EINVAL;
}
