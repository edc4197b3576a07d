// SPDX-License-Identifier: GPL-2.0
/*
 * Checks a BTF type, once, and turns it into a shape for btf-print.c to walk.
 *
 * libbpf sees to it that type IDs and string offsets are in range. It does not
 * look for cycles, or compare a member with the struct that it is in.
 */
#include "btf-shape.h"

#include <byteswap.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <bpf/btf.h>
#include <linux/kernel.h>
#include <linux/stringify.h>

#include "escape.h"

/* In a BPF program, whatever the machine. */
#define BPF_POINTER_SIZE 8

#define TOO_DEEP	"it contains itself, or is nested more than " \
			__stringify(BTF_SHAPE_MAX_DEPTH) " deep"
#define TOO_LARGE	"it is larger than " __stringify(BTF_SHAPE_MAX_SIZE) " bytes"
#define TOO_MANY	"it has more than " __stringify(BTF_SHAPE_MAX_VALUES) " values"
#define BAD_NAME	"a name is unprintable, or longer than " \
			__stringify(BTF_SHAPE_MAX_NAME) " bytes"
#define BAD_SIZE	"a number has an impossible size"
#define NO_TYPE		"it has no type in the BTF. If it is _Atomic, do not strip the object"
#define NO_MEMORY	"out of memory"

struct btf_shapes {
	struct btf *btf;
	/* Why the last shape was refused, and for which member, such as "a.b". */
	const char *error;
	char member[BTF_SHAPE_MAX_NAME + 1];
	bool member_is_cut;
	/* By type ID. */
	struct {
		struct btf_shape	*shape;
		struct btf_shape_type	type;
		char			*message;
	} known[];
};

static const struct btf_shape *get_shape(struct btf_shapes *shapes, u32 id, int level);

bool btf_shapes__is_big_endian(const struct btf_shapes *shapes)
{
	return btf__endianness(shapes->btf) == BTF_BIG_ENDIAN;
}

static bool refuse(struct btf_shapes *shapes, const char *error)
{
	shapes->error = error;
	shapes->member[0] = '\0';
	shapes->member_is_cut = false;
	return false;
}

/* What was refused is in the member @name. A long path keeps its end. */
static bool blame(struct btf_shapes *shapes, const char *name)
{
	size_t old = strlen(shapes->member), added = strlen(name) + !!old;

	if (!*name)
		return false;

	shapes->member_is_cut |= old + added >= sizeof(shapes->member);
	if (shapes->member_is_cut)
		return false;

	memmove(shapes->member + added, shapes->member, old + 1);
	memcpy(shapes->member, name, strlen(name));
	if (old)
		shapes->member[added - 1] = '.';
	return false;
}

static bool get_name(struct btf_shapes *shapes, u32 offset, const char **name)
{
	size_t len;

	*name = btf__name_by_offset(shapes->btf, offset);
	len = strnlen(*name, BTF_SHAPE_MAX_NAME + 1);
	if (len > BTF_SHAPE_MAX_NAME || escape__is_needed(*name, len, ESCAPE_QUOTED))
		return refuse(shapes, BAD_NAME);
	return true;
}

/* Move @id past typedefs and qualifiers. Returns NULL if they do not end. */
static const struct btf_type *resolve(struct btf_shapes *shapes, u32 *id)
{
	for (int i = 0; i <= BTF_SHAPE_MAX_DEPTH; i++) {
		const struct btf_type *t = btf__type_by_id(shapes->btf, *id);

		if (!btf_is_mod(t) && !btf_is_typedef(t))
			return t;
		*id = t->type;
	}
	return NULL;
}

static bool fill_int(struct btf_shapes *shapes, struct btf_shape *shape, const struct btf_type *t)
{
	const char *name = btf__name_by_offset(shapes->btf, t->name_off);
	u8 encoding = btf_int_encoding(t);

	if (!t->size || t->size > 16)
		return refuse(shapes, BAD_SIZE);

	/* Compilers do not set BTF_INT_CHAR, or set it for a __u8 too. */
	if (t->size == 1 && !strcmp(name, "char"))
		shape->kind = BTF_SHAPE_CHAR;
	else if (!strcmp(name, BTF_SHAPE_POINTER_NAME))
		shape->kind = BTF_SHAPE_POINTER;
	else
		shape->kind = encoding & BTF_INT_BOOL ? BTF_SHAPE_BOOL : BTF_SHAPE_INT;
	shape->is_signed = encoding & BTF_INT_SIGNED;
	return true;
}

static int enumerator__cmp(const void *left, const void *right)
{
	const struct btf_shape_enumerator *a = left, *b = right;

	if (a->value != b->value)
		return a->value < b->value ? -1 : 1;
	return a->index < b->index ? -1 : a->index > b->index;
}

static bool fill_enum(struct btf_shapes *shapes, struct btf_shape *shape, const struct btf_type *t)
{
	if (!t->size || t->size > 8)
		return refuse(shapes, BAD_SIZE);

	shape->kind = BTF_SHAPE_ENUM;
	shape->is_signed = btf_kflag(t);
	shape->nr = btf_vlen(t);
	shape->enumerators = calloc(shape->nr ?: 1, sizeof(*shape->enumerators));
	if (!shape->enumerators)
		return refuse(shapes, NO_MEMORY);

	for (u32 i = 0; i < shape->nr; i++) {
		struct btf_shape_enumerator *e = &shape->enumerators[i];
		u32 name;

		if (btf_is_enum64(t)) {
			name = btf_enum64(t)[i].name_off;
			e->value = btf_enum64_value(&btf_enum64(t)[i]);
		} else {
			name = btf_enum(t)[i].name_off;
			e->value = btf_enum(t)[i].val;
			if (!shape->is_signed)
				e->value = (u32)e->value;
		}
		e->value = btf_shape__cut(e->value, t->size);
		e->index = i;
		if (!get_name(shapes, name, &e->name))
			return false;
	}
	qsort(shape->enumerators, shape->nr, sizeof(*shape->enumerators), enumerator__cmp);
	return true;
}

static bool fill_array(struct btf_shapes *shapes, struct btf_shape *shape,
		       const struct btf_type *t, int level)
{
	const struct btf_shape *element = get_shape(shapes, btf_array(t)->type, level + 1);

	if (!element)
		return false;

	shape->kind = BTF_SHAPE_ARRAY;
	shape->element = element;
	shape->nr = btf_array(t)->nelems;
	if ((u64)shape->nr * element->size > BTF_SHAPE_MAX_SIZE)
		return refuse(shapes, TOO_LARGE);

	shape->size = shape->nr * element->size;
	shape->depth = element->depth + 1;
	shape->values += shape->nr * element->values;
	shape->flexible = !shape->nr && element->size;
	if (shape->flexible)
		shape->tail_values = BTF_SHAPE_MAX_SIZE / element->size * element->values;
	return true;
}

/* Member @i of @t. The caller gets its name, and works out whether it is the tail. */
static bool fill_member(struct btf_shapes *shapes, struct btf_shape_member *member,
			const struct btf_type *t, u32 i, int level)
{
	u32 id = btf_members(t)[i].type, bits = btf_member_bitfield_size(t, i);
	const struct btf_shape *shape = get_shape(shapes, id, level + 1);
	u64 offset = btf_member_bit_offset(t, i);
	const struct btf_type *type;

	if (!shape)
		return false;

	/* The older way to describe a bitfield is as an integer of fewer bits. */
	type = resolve(shapes, &id);
	if (!bits && btf_is_int(type) && btf_int_bits(type) != 8 * type->size) {
		bits = btf_int_bits(type);
		offset += btf_int_offset(type);
	}

	if (bits ? bits > 8 * shape->size || !(btf_is_int(type) || btf_is_any_enum(type))
		 : offset % 8)
		return refuse(shapes, "a bitfield is impossible");
	if (offset + (bits ?: 8 * shape->size) > 8 * t->size)
		return refuse(shapes, "a member lies outside its struct");

	member->shape = shape;
	member->bit_offset = offset;
	member->bits = bits;
	return true;
}

static bool fill_struct(struct btf_shapes *shapes, struct btf_shape *shape,
			const struct btf_type *t, int level)
{
	if (t->size > BTF_SHAPE_MAX_SIZE)
		return refuse(shapes, TOO_LARGE);

	shape->kind = BTF_SHAPE_STRUCT;
	shape->depth = 1;
	shape->nr = btf_vlen(t);
	shape->members = calloc(shape->nr ?: 1, sizeof(*shape->members));
	if (!shape->members)
		return refuse(shapes, NO_MEMORY);

	for (u32 i = 0; i < shape->nr; i++) {
		struct btf_shape_member *member = &shape->members[i];
		u32 bits;

		if (!get_name(shapes, btf_members(t)[i].name_off, &member->name))
			return false;
		if (!fill_member(shapes, member, t, i, level))
			return blame(shapes, member->name);

		shape->depth = max(shape->depth, member->shape->depth + 1);
		shape->values += member->shape->values;
		bits = member->bits ?: 8 * member->shape->size;

		member->is_tail = member->shape->flexible &&
				  (btf_is_union(t) || i == shape->nr - 1);
		if (member->is_tail) {
			shape->flexible = true;
			shape->tail_values += member->shape->tail_values;
			bits = 8 * member->shape->min_size;
		}
		shape->min_size = max_t(u32, shape->min_size,
					DIV_ROUND_UP(member->bit_offset + bits, 8));
	}
	return true;
}

static bool fill(struct btf_shapes *shapes, struct btf_shape *shape, const struct btf_type *t,
		 int level)
{
	shape->big_endian = btf_shapes__is_big_endian(shapes);
	shape->size = t->size;
	shape->values = 1;

	switch (btf_kind(t)) {
	case BTF_KIND_INT:
		return fill_int(shapes, shape, t);
	case BTF_KIND_ENUM:
	case BTF_KIND_ENUM64:
		return fill_enum(shapes, shape, t);
	case BTF_KIND_FLOAT:
		shape->kind = BTF_SHAPE_FLOAT;
		return (t->size && t->size <= 16) || refuse(shapes, BAD_SIZE);
	case BTF_KIND_PTR:
		shape->kind = BTF_SHAPE_POINTER;
		shape->size = BPF_POINTER_SIZE;
		return true;
	case BTF_KIND_ARRAY:
		return fill_array(shapes, shape, t, level);
	case BTF_KIND_STRUCT:
	case BTF_KIND_UNION:
		return fill_struct(shapes, shape, t, level);
	case BTF_KIND_UNKN:
		return refuse(shapes, NO_TYPE);
	default:
		return refuse(shapes, "it is not made of data");
	}
}

static bool within_limits(struct btf_shapes *shapes, const struct btf_shape *shape)
{
	/* A part that was already known has not been descended into. */
	if (shape->depth > BTF_SHAPE_MAX_DEPTH)
		return refuse(shapes, TOO_DEEP);
	if (shape->values + shape->tail_values > BTF_SHAPE_MAX_VALUES)
		return refuse(shapes, TOO_MANY);
	return true;
}

static void btf_shape__delete(struct btf_shape *shape)
{
	if (!shape)
		return;

	free(shape->members);
	free(shape->enumerators);
	free(shape);
}

static const struct btf_shape *get_shape(struct btf_shapes *shapes, u32 id, int level)
{
	const struct btf_type *t = resolve(shapes, &id);
	struct btf_shape *shape;

	if (!t || level > BTF_SHAPE_MAX_DEPTH) {
		refuse(shapes, TOO_DEEP);
		return NULL;
	}
	if (shapes->known[id].shape)
		return shapes->known[id].shape;

	shape = calloc(1, sizeof(*shape));
	if (!shape) {
		refuse(shapes, NO_MEMORY);
		return NULL;
	}
	if (!fill(shapes, shape, t, level) || !within_limits(shapes, shape)) {
		btf_shape__delete(shape);
		return NULL;
	}
	if (!shape->flexible)
		shape->min_size = shape->size;

	shapes->known[id].shape = shape;
	return shape;
}

const struct btf_shape_type *btf_shapes__find(struct btf_shapes *shapes, u32 id)
{
	struct btf_shape_type *type;
	const struct btf_type *t;
	char *message;

	if (!id || id >= btf__type_cnt(shapes->btf))
		return NULL;

	type = &shapes->known[id].type;
	if (type->shape || type->error)
		return type;

	type->shape = get_shape(shapes, id, 0);
	if (type->shape) {
		/* This ends, or there would be no shape. */
		for (t = btf__type_by_id(shapes->btf, id); btf_is_mod(t);)
			t = btf__type_by_id(shapes->btf, t->type);
		if (get_name(shapes, t->name_off, &type->name))
			return type;
	}

	*type = (struct btf_shape_type){ .error = shapes->error };
	if (*shapes->member && asprintf(&message, "member %s%s: %s",
					shapes->member_is_cut ? "..." : "", shapes->member,
					shapes->error) > 0) {
		shapes->known[id].message = message;
		type->error = message;
	}
	return type;
}

/* libbpf would read the types where they are, aligned or not. */
static bool types_are_aligned(const void *data, u32 size)
{
	struct btf_header header = {};

	memcpy(&header, data, min_t(size_t, size, sizeof(header)));
	return (header.magic == BTF_MAGIC ? header.hdr_len : bswap_32(header.hdr_len)) % 4 == 0;
}

struct btf_shapes *btf_shapes__new(const void *data, u32 size)
{
	struct btf *btf = types_are_aligned(data, size) ? btf__new(data, size) : NULL;
	struct btf_shapes *shapes;

	if (!btf) {
		errno = EINVAL;
		return NULL;
	}

	shapes = calloc(1, sizeof(*shapes) + btf__type_cnt(btf) * sizeof(shapes->known[0]));
	if (!shapes) {
		btf__free(btf);
		errno = ENOMEM;
		return NULL;
	}
	shapes->btf = btf;
	return shapes;
}

void btf_shapes__delete(struct btf_shapes *shapes)
{
	if (!shapes)
		return;

	for (u32 id = 0; id < btf__type_cnt(shapes->btf); id++) {
		btf_shape__delete(shapes->known[id].shape);
		free(shapes->known[id].message);
	}
	btf__free(shapes->btf);
	free(shapes);
}
