/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BTF_SHAPE_H
#define __PERF_BTF_SHAPE_H

#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <linux/compiler.h>
#include <linux/types.h>

/* Structs, unions and arrays inside each other; also typedefs of typedefs. */
#define BTF_SHAPE_MAX_DEPTH	32
/* Bytes in a type. No perf record is longer. */
#define BTF_SHAPE_MAX_SIZE	65535
/* Members and elements in all. Unions can multiply them without growing. */
#define BTF_SHAPE_MAX_VALUES	1048576
#define BTF_SHAPE_MAX_NAME	255

/* BTF's pointers all have one size, so one of a 32-bit kernel is an integer of this name. */
#define BTF_SHAPE_POINTER_NAME	"void *"

enum btf_shape_kind {
	BTF_SHAPE_INT,
	BTF_SHAPE_CHAR,
	BTF_SHAPE_BOOL,
	BTF_SHAPE_ENUM,
	BTF_SHAPE_FLOAT,
	BTF_SHAPE_POINTER,
	BTF_SHAPE_ARRAY,
	BTF_SHAPE_STRUCT,
};

struct btf_shape_member {
	/* Empty for an anonymous struct or union. */
	const char		*name;
	const struct btf_shape	*shape;
	u32			bit_offset;
	/* 0 unless it is a bitfield. */
	u8			bits;
	/* It is, or ends in, a flexible array, and nothing comes after it. */
	bool			is_tail;
};

struct btf_shape_enumerator {
	u64		value;
	const char	*name;
	u32		index;
};

/*
 * A type with its typedefs and qualifiers resolved, and checked so that it can be
 * walked with no further tests: it is within the limits above, each part lies
 * inside the whole, and its names are printable.
 */
struct btf_shape {
	enum btf_shape_kind	kind;
	bool			is_signed;
	bool			big_endian;
	/* It is, or ends in, an array of no elements. */
	bool			flexible;
	u32			depth;
	u32			size;
	/* Less than @size where a flexible array starts in the final padding. */
	u32			min_size;
	/* How many values it has, and how many more its flexible array can have. */
	u64			values, tail_values;
	/* Of elements, members or enumerators. */
	u32			nr;
	const struct btf_shape	*element;
	struct btf_shape_member	*members;
	/* Sorted by value, which is cut to @size bytes. */
	struct btf_shape_enumerator *enumerators;
};

/* What a type ID stands for: a name and a shape, or else why it has none. */
struct btf_shape_type {
	const char		*name;
	const struct btf_shape	*shape;
	const char		*error;
};

struct btf_shapes;

#ifdef HAVE_LIBBPF_SUPPORT
/* Takes raw BTF, which need not be trusted. Returns NULL and sets errno on failure. */
struct btf_shapes *btf_shapes__new(const void *data, u32 size);
void btf_shapes__delete(struct btf_shapes *shapes);
bool btf_shapes__is_big_endian(const struct btf_shapes *shapes);
/* Returns NULL if there is no type of that ID. */
const struct btf_shape_type *btf_shapes__find(struct btf_shapes *shapes, u32 id);
#else
static inline struct btf_shapes *btf_shapes__new(const void *data __maybe_unused,
						 u32 size __maybe_unused)
{
	errno = ENOPKG;
	return NULL;
}

static inline void btf_shapes__delete(struct btf_shapes *shapes __maybe_unused)
{
}

static inline bool btf_shapes__is_big_endian(const struct btf_shapes *shapes __maybe_unused)
{
	return false;
}

static inline const struct btf_shape_type *
btf_shapes__find(struct btf_shapes *shapes __maybe_unused, u32 id __maybe_unused)
{
	return NULL;
}
#endif

/* The low @size bytes of @value. */
static inline u64 btf_shape__cut(u64 value, u32 size)
{
	return size < 8 ? value & ((1ULL << 8 * size) - 1) : value;
}

#endif /* __PERF_BTF_SHAPE_H */
