// SPDX-License-Identifier: GPL-2.0
/*
 * BTF has no _Atomic, and clang 19 writes "void" for the whole of such a type. The
 * object's DWARF has the same types complete, so walk both and fill in the holes.
 */
#include "atomic.h"

#include <dwarf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <bpf/btf.h>
#include <elfutils/libdw.h>
#include <linux/kernel.h>

#include "../dwarf-aux.h"

#define MAX_DEPTH 64

struct mender {
	struct btf	*btf;
	/* By ID, for the types that the BTF came with. */
	bool		*visited;
	u32		nr_types;
};

#define for_each_child(child, parent) \
	for (int __end = dwarf_child(parent, child); !__end; __end = dwarf_siblingof(child, child))

static u64 die_number(Dwarf_Die *die, unsigned int name)
{
	Dwarf_Attribute attr;
	Dwarf_Word value;

	return dwarf_formudata(dwarf_attr(die, name, &attr), &value) ? 0 : value;
}

/* These add the type that a DIE describes. They return its ID, or else 0 or an error. */
static int add_type_of(struct btf *btf, Dwarf_Die *user, int depth);

static bool die_is_signed(Dwarf_Die *die)
{
	u64 encoding = die_number(die, DW_AT_encoding);

	return encoding == DW_ATE_signed || encoding == DW_ATE_signed_char;
}

static int add_number(struct btf *btf, Dwarf_Die *die)
{
	u64 encoding = die_number(die, DW_AT_encoding);

	if (encoding == DW_ATE_float)
		return btf__add_float(btf, dwarf_diename(die), dwarf_bytesize(die));
	return btf__add_int(btf, dwarf_diename(die), dwarf_bytesize(die),
			    encoding == DW_ATE_boolean ? BTF_INT_BOOL :
			    die_is_signed(die) ? BTF_INT_SIGNED : 0);
}

static int add_enum(struct btf *btf, Dwarf_Die *die)
{
	Dwarf_Die child;
	bool is_signed = die_get_real_type(die, &child) && die_is_signed(&child);
	int id = btf__add_enum64(btf, dwarf_diename(die), dwarf_bytesize(die), is_signed);

	for_each_child(&child, die) {
		if (id > 0 && btf__add_enum64_value(btf, dwarf_diename(&child),
						    die_number(&child, DW_AT_const_value)))
			return 0;
	}
	return id;
}

/* The array of @element that has the dimension @range and those after it. */
static int add_dimensions(struct btf *btf, Dwarf_Die *range, int element, int depth)
{
	Dwarf_Die next;
	int index;

	if (depth > MAX_DEPTH)
		return 0;
	if (!dwarf_siblingof(range, &next))
		element = add_dimensions(btf, &next, element, depth + 1);

	index = btf__add_int(btf, "unsigned int", sizeof(u32), 0);
	if (element <= 0 || index < 0)
		return 0;
	return btf__add_array(btf, index, element, die_number(range, DW_AT_count));
}

static u32 member_bit_offset(Dwarf_Die *member)
{
	u32 offset = 8 * die_number(member, DW_AT_data_member_location);

	if (!dwarf_hasattr(member, DW_AT_bit_offset))
		return offset + die_number(member, DW_AT_data_bit_offset);

	/* The older form counts from the most significant bit. */
	if (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)
		return offset + dwarf_bitoffset(member);
	return offset + 8 * dwarf_bytesize(member) - dwarf_bitoffset(member) -
	       dwarf_bitsize(member);
}

static int add_struct(struct btf *btf, Dwarf_Die *die, int depth)
{
	int *types, nr = 0, id = 1;
	Dwarf_Die member;

	for_each_child(&member, die)
		nr++;
	types = calloc(nr + 1, sizeof(*types));
	if (!types)
		return 0;

	/* Nothing may come between a struct and its members. */
	nr = 0;
	for_each_child(&member, die) {
		if (id > 0 && dwarf_tag(&member) == DW_TAG_member)
			id = add_type_of(btf, &member, depth + 1);
		types[nr++] = id;
	}

	if (id > 0 && dwarf_tag(die) == DW_TAG_union_type)
		id = btf__add_union(btf, dwarf_diename(die), dwarf_bytesize(die));
	else if (id > 0)
		id = btf__add_struct(btf, dwarf_diename(die), dwarf_bytesize(die));

	nr = 0;
	for_each_child(&member, die) {
		if (id > 0 && dwarf_tag(&member) == DW_TAG_member &&
		    btf__add_field(btf, dwarf_diename(&member), types[nr],
				   member_bit_offset(&member), die_number(&member, DW_AT_bit_size)))
			id = 0;
		nr++;
	}
	free(types);
	return id;
}

static int add_type_of(struct btf *btf, Dwarf_Die *user, int depth)
{
	Dwarf_Die die, range;

	if (depth > MAX_DEPTH || !die_get_type(user, &die) || dwarf_peel_type(&die, &die))
		return 0;

	switch (dwarf_tag(&die)) {
	case DW_TAG_base_type:
		return add_number(btf, &die);
	case DW_TAG_pointer_type:
		return btf__add_ptr(btf, 0);
	case DW_TAG_enumeration_type:
		return add_enum(btf, &die);
	case DW_TAG_array_type:
		if (dwarf_child(&die, &range))
			return 0;
		return add_dimensions(btf, &range, add_type_of(btf, &die, depth + 1), depth);
	case DW_TAG_structure_type:
	case DW_TAG_union_type:
		return add_struct(btf, &die, depth);
	default:
		return 0;
	}
}

static int btf_kind_of(Dwarf_Die *die)
{
	switch (dwarf_tag(die)) {
	case DW_TAG_array_type:		return BTF_KIND_ARRAY;
	case DW_TAG_const_type:		return BTF_KIND_CONST;
	case DW_TAG_pointer_type:	return BTF_KIND_PTR;
	case DW_TAG_restrict_type:	return BTF_KIND_RESTRICT;
	case DW_TAG_structure_type:	return BTF_KIND_STRUCT;
	case DW_TAG_typedef:		return BTF_KIND_TYPEDEF;
	case DW_TAG_union_type:		return BTF_KIND_UNION;
	case DW_TAG_variable:		return BTF_KIND_VAR;
	case DW_TAG_volatile_type:	return BTF_KIND_VOLATILE;
	default:			return BTF_KIND_UNKN;
	}
}

/* libbpf lets a type be changed in place. Adding one moves them all. */
static struct btf_type *mender__type(struct mender *m, u32 id)
{
	return (struct btf_type *)btf__type_by_id(m->btf, id);
}

static void mend(struct mender *m, u32 id, Dwarf_Die *die, int depth);

/* BTF gives @id as the type of @user. Returns the ID that it should give. */
static u32 mend_reference(struct mender *m, u32 id, Dwarf_Die *user, int depth)
{
	Dwarf_Die die;

	if (!die_get_type(user, &die))
		return id;

	if (id) {
		mend(m, id, &die, depth + 1);
	} else if (dwarf_tag(&die) == DW_TAG_atomic_type) {
		int added = add_type_of(m->btf, &die, 0);

		id = max(added, 0);
	}
	return id;
}

/* Structs of one name can be declared in several functions. */
static bool is_same_struct(struct mender *m, const struct btf_type *t, Dwarf_Die *die)
{
	Dwarf_Die member;
	u32 i = 0;

	for_each_child(&member, die) {
		if (dwarf_tag(&member) != DW_TAG_member)
			continue;
		if (i == btf_vlen(t) ||
		    strcmp(btf__name_by_offset(m->btf, btf_members(t)[i++].name_off),
			   dwarf_diename(&member) ?: ""))
			return false;
	}
	return i == btf_vlen(t) && (int)t->size == dwarf_bytesize(die);
}

static void mend(struct mender *m, u32 id, Dwarf_Die *die, int depth)
{
	struct btf_type *t = mender__type(m, id);
	Dwarf_Die member;
	u32 type, i = 0;

	if (id >= m->nr_types || m->visited[id] || depth > MAX_DEPTH ||
	    btf_kind(t) != btf_kind_of(die) || (btf_is_composite(t) && !is_same_struct(m, t, die)))
		return;
	m->visited[id] = true;

	if (btf_is_composite(t)) {
		for_each_child(&member, die) {
			if (dwarf_tag(&member) != DW_TAG_member)
				continue;
			type = btf_members(mender__type(m, id))[i].type;
			type = mend_reference(m, type, &member, depth);
			btf_members(mender__type(m, id))[i++].type = type;
		}
	} else if (btf_is_array(t)) {
		/* BTF has a type for each dimension. */
		type = btf_array(t)->type;
		if (btf_is_array(mender__type(m, type)))
			mend(m, type, die, depth + 1);
		else
			type = mend_reference(m, type, die, depth);
		btf_array(mender__type(m, id))->type = type;
	} else {
		type = mend_reference(m, t->type, die, depth);
		mender__type(m, id)->type = type;
	}
}

/* Start from each thing in @scope that has a name. */
static void mend_scope(struct mender *m, Dwarf_Die *scope, int depth)
{
	Dwarf_Die die;

	for_each_child(&die, scope) {
		const char *name = dwarf_diename(&die);
		int kind = btf_kind_of(&die);

		for (u32 id = 1; name && kind && id < m->nr_types; id++) {
			const struct btf_type *t = mender__type(m, id);

			if (btf_kind(t) == kind &&
			    !strcmp(btf__name_by_offset(m->btf, t->name_off), name))
				mend(m, id, &die, 0);
		}
		if (depth < MAX_DEPTH)
			mend_scope(m, &die, depth + 1);
	}
}

static bool has_holes(const struct btf *btf)
{
	for (u32 id = 1; id < btf__type_cnt(btf); id++) {
		const struct btf_type *t = btf__type_by_id(btf, id);

		if ((btf_is_var(t) && btf__resolve_type(btf, t->type) < 0) ||
		    (btf_is_array(t) && btf__resolve_type(btf, btf_array(t)->type) < 0))
			return true;

		for (u32 i = 0; btf_is_composite(t) && i < btf_vlen(t); i++) {
			if (btf__resolve_type(btf, btf_members(t)[i].type) < 0)
				return true;
		}
	}
	return false;
}

void btf__restore_atomics(struct btf *btf, const char *path)
{
	struct mender m = { .btf = btf, .nr_types = btf__type_cnt(btf) };
	Dwarf_CU *unit = NULL;
	Dwarf_Die die;
	Dwarf *dwarf;
	int fd;

	fd = has_holes(btf) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
	if (fd < 0)
		return;

	/* BPF's relocations keep their addends in place, so the DWARF can be read as it is. */
	dwarf = dwarf_begin(fd, DWARF_C_READ);
	m.visited = calloc(m.nr_types, sizeof(*m.visited));
	while (dwarf && m.visited && !dwarf_get_units(dwarf, unit, &unit, NULL, NULL, &die, NULL))
		mend_scope(&m, &die, 0);

	free(m.visited);
	dwarf_end(dwarf);
	close(fd);
}
