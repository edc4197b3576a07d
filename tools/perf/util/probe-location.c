// SPDX-License-Identifier: GPL-2.0
/*
 * Variables that are not simply in one register or at one address, such as a
 * 64-bit one on a 32-bit machine, and what a probe can fetch of them.
 */
#include <dwarf.h>
#include <errno.h>
#include <gelf.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "debug.h"
#include "dwarf-aux.h"
#include "dwarf-regs.h"
#include "probe-event.h"
#include "probe-file.h"
#include "probe-location.h"

#define WORD_TEXT_SIZE	48

/* @die is a variable, or a function for its result. It has no pieces yet. */
int probe_location__init(struct probe_location *loc, Dwarf_Die *die)
{
	Dwarf_Die type;
	Dwarf_Word size;
	GElf_Ehdr ehdr;

	if (!gelf_getehdr(dwarf_getelf(dwarf_cu_getdwarf(die->cu)), &ehdr))
		return -EINVAL;

	*loc = (struct probe_location) {
		.big_endian = ehdr.e_ident[EI_DATA] == ELFDATA2MSB,
		/* x32 has 64-bit registers. */
		.word_size = ehdr.e_ident[EI_CLASS] == ELFCLASS64 ||
			     ehdr.e_machine == EM_X86_64 ? 8 : 4,
		.e_machine = ehdr.e_machine,
		.e_flags = ehdr.e_flags,
	};

	if (die_get_real_type(die, &type) && !dwarf_aggregate_size(&type, &size)) {
		loc->size = size;
		loc->scalar = dwarf_tag(&type) == DW_TAG_base_type ||
			      dwarf_tag(&type) == DW_TAG_enumeration_type;
	}

	return 0;
}

static bool is_register(const Dwarf_Op *op)
{
	return (op->atom >= DW_OP_reg0 && op->atom <= DW_OP_reg31) || op->atom == DW_OP_regx;
}

/* GCC may mark a location as not yet initialized, which does not move it. */
static size_t count_ops(const Dwarf_Op *ops, size_t nops)
{
	return nops && ops[nops - 1].atom == DW_OP_GNU_uninit ? nops - 1 : nops;
}

/* Does the first of @ops say where all of the variable is? */
bool probe_location__is_plain(const struct probe_location *loc, const Dwarf_Op *ops, size_t nops)
{
	nops = count_ops(ops, nops);

	/* A static variable that shares an anchor with others still has its name. */
	if (nops == 2 && ops[0].atom == DW_OP_addr && ops[1].atom == DW_OP_plus_uconst)
		return true;

	return nops == 1 && ops->atom != DW_OP_implicit_value &&
	       (!is_register(ops) || loc->size <= loc->word_size);
}

static struct probe_piece parse_place(const struct probe_location *loc, const Dwarf_Op *op)
{
	struct probe_piece piece = { .kind = PROBE_PIECE_MEMORY };
	unsigned int regn;

	if (is_register(op)) {
		piece.kind = PROBE_PIECE_REGISTER;
		regn = op->atom == DW_OP_regx ? op->number : op->atom - (u64)DW_OP_reg0;
	} else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31) {
		regn = op->atom - DW_OP_breg0;
		piece.value = op->number;
	} else if (op->atom == DW_OP_bregx) {
		regn = op->number;
		piece.value = op->number2;
	} else {
		return (struct probe_piece){};
	}

	piece.reg = get_dwarf_regstr(regn, loc->e_machine, loc->e_flags);

	return piece.reg ? piece : (struct probe_piece){};
}

static struct probe_piece constant(u64 value)
{
	return (struct probe_piece){ .kind = PROBE_PIECE_CONSTANT, .value = value };
}

static struct probe_piece parse_block(const struct probe_location *loc, const Dwarf_Block *block)
{
	u64 value = 0;

	if (block->length > sizeof(value))
		return (struct probe_piece){};

	for (size_t i = 0; i < block->length; i++)
		value = value << 8 | block->data[loc->big_endian ? i : block->length - 1 - i];

	return constant(value);
}

/* @op is followed by DW_OP_stack_value, so it gives the value and not its address. */
static struct probe_piece parse_value(const struct probe_location *loc, const Dwarf_Op *op)
{
	struct probe_piece piece;

	if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31)
		return constant(op->atom - DW_OP_lit0);
	if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts)
		return constant(op->number);

	piece = parse_place(loc, op);
	if (piece.kind != PROBE_PIECE_MEMORY || piece.value)
		return (struct probe_piece){};

	piece.kind = PROBE_PIECE_REGISTER;
	return piece;
}

static struct probe_piece parse_piece(const struct probe_location *loc, Dwarf_Attribute *attr,
				      const Dwarf_Op *ops, size_t nops, const Dwarf_Op *frame_base)
{
	struct probe_piece piece = {};
	Dwarf_Block block;

	nops = count_ops(ops, nops);
	if (nops == 2 && ops[1].atom == DW_OP_stack_value)
		return parse_value(loc, ops);
	if (nops != 1)
		return piece;

	if (ops->atom == DW_OP_implicit_value) {
		if (!dwarf_getlocation_implicit_value(attr, ops, &block))
			piece = parse_block(loc, &block);
	} else if (ops->atom != DW_OP_fbreg) {
		piece = parse_place(loc, ops);
	} else if (frame_base) {
		piece = parse_place(loc, frame_base);
		piece.value += ops->number;
		if (piece.reg)
			piece.kind = PROBE_PIECE_MEMORY;
	}

	return piece;
}

static void add_piece(struct probe_location *loc, struct probe_piece piece, u64 size)
{
	if (piece.kind == PROBE_PIECE_CONSTANT &&
	    (size > sizeof(u64) || !(probe_conf.any_kernel || immediate_value_is_supported())))
		piece.kind = PROBE_PIECE_UNKNOWN;
	if (piece.kind == PROBE_PIECE_REGISTER && size > loc->word_size)
		piece.kind = PROBE_PIECE_UNKNOWN;

	piece.size = size;
	if (loc->nr_pieces < PROBE_MAX_PIECES)
		loc->pieces[loc->nr_pieces++] = piece;
}

/* @ops are from @attr. @frame_base may be NULL. */
void probe_location__parse(struct probe_location *loc, Dwarf_Attribute *attr,
			   const Dwarf_Op *ops, size_t nops, const Dwarf_Op *frame_base)
{
	size_t first = 0;

	for (size_t i = 0; i < nops; i++) {
		/* What follows need not start at a byte. */
		if (ops[i].atom == DW_OP_bit_piece) {
			add_piece(loc, (struct probe_piece){}, 0);
			return;
		}
		if (ops[i].atom != DW_OP_piece)
			continue;

		add_piece(loc, parse_piece(loc, attr, ops + first, i - first, frame_base),
			  ops[i].number);
		first = i + 1;
	}

	if (!first)
		add_piece(loc, parse_piece(loc, attr, ops, nops, frame_base), loc->size);
}

/* @attr is the variable's DW_AT_const_value. */
void probe_location__set_constant(struct probe_location *loc, Dwarf_Attribute *attr)
{
	struct probe_piece piece = {};
	Dwarf_Block block;
	Dwarf_Word value;

	if (!dwarf_formudata(attr, &value))
		piece = constant(value);
	else if (!dwarf_formblock(attr, &block))
		piece = parse_block(loc, &block);

	add_piece(loc, piece, loc->size);
}

/* Find the @size bytes at @offset, if one fetch can get them. */
static bool find_part(const struct probe_location *loc, u64 offset, unsigned int size,
		      struct probe_piece *part)
{
	int i;

	for (i = 0; i < loc->nr_pieces && offset >= loc->pieces[i].size; i++)
		offset -= loc->pieces[i].size;
	if (i == loc->nr_pieces || size > loc->pieces[i].size - offset)
		return false;

	*part = loc->pieces[i];
	if (part->kind == PROBE_PIECE_MEMORY) {
		part->value += offset;
		return true;
	}

	if (part->kind == PROBE_PIECE_UNKNOWN || size > loc->word_size)
		return false;

	/* From here on it counts from the least significant byte. */
	if (loc->big_endian)
		offset = part->size - offset - size;
	if (part->kind == PROBE_PIECE_REGISTER)
		return !offset;

	part->value = (part->value >> 8 * offset) & (~0ULL >> (64 - 8 * size));
	return true;
}

/* Returns how many @parts it takes to fetch the @size bytes at @offset, or an error. */
static int find_parts(const struct probe_location *loc, u64 offset, unsigned int size,
		      struct probe_piece parts[2])
{
	const struct probe_piece *low = &parts[loc->big_endian], *high = &parts[!loc->big_endian];

	if (!size)
		return -ENOTSUP;
	if (find_part(loc, offset, size, parts))
		return 1;

	if (size != 8 || loc->word_size != 4 ||
	    !find_part(loc, offset, 4, &parts[0]) || !find_part(loc, offset + 4, 4, &parts[1]))
		return -ENOTSUP;

	/* Any kernel extends a register or an immediate with zeros. */
	if (high->kind == PROBE_PIECE_CONSTANT && !high->value && low->kind != PROBE_PIECE_MEMORY) {
		parts[0] = *low;
		return 1;
	}

	return probe_conf.any_kernel || word_pair_is_supported() ? 2 : -EOVERFLOW;
}

/* Can the variable be fetched with no cast? Fails as probe_location__fetch() does. */
int probe_location__check(const struct probe_location *loc)
{
	struct probe_piece parts[2];
	int ret = find_parts(loc, 0, min_t(u64, loc->size, sizeof(u64)), parts);

	return ret < 0 ? ret : 0;
}

/* How many bytes a probe's @type takes, or 0 for a string or an array. */
static unsigned int type_size(const struct probe_location *loc, const char *type)
{
	unsigned int bits;

	if (!type || !strcmp(type, "symbol") || !strcmp(type, "symstr"))
		return loc->word_size;
	if (!strcmp(type, "char"))
		return 1;
	if (strchr(type, '['))
		return 0;
	if (sscanf(type, "%*[usx]%u", &bits) == 1 || sscanf(type, "b%*u@%*u/%u", &bits) == 1)
		return bits / 8;

	return 0;
}

static const char *part_text(const struct probe_piece *part, char *buf)
{
	if (part->kind == PROBE_PIECE_REGISTER)
		return part->reg;

	if (part->kind == PROBE_PIECE_MEMORY)
		scnprintf(buf, WORD_TEXT_SIZE, "%+" PRId64 "(%s)", (s64)part->value, part->reg);
	else
		scnprintf(buf, WORD_TEXT_SIZE, "\\%#" PRIx64, part->value);

	return buf;
}

/*
 * @tvar has its type, and the references that it would have if the variable were
 * at address 0. Replace the first of those by a fetch from the pieces.
 *
 * Returns -ENOTSUP if no kernel could fetch it, and -EOVERFLOW if this one cannot.
 */
int probe_location__fetch(const struct probe_location *loc, struct probe_trace_arg *tvar,
			  bool is_member)
{
	struct probe_trace_arg_ref *ref = tvar->ref;
	unsigned int size = ref->next ? loc->word_size : type_size(loc, tvar->type);
	char first[WORD_TEXT_SIZE], second[WORD_TEXT_SIZE];
	struct probe_piece parts[2];
	u64 offset = ref->offset;
	char *value;
	int nr;

	/* A cast to a narrower type keeps the least significant bytes. */
	if (loc->big_endian && loc->scalar && !is_member && size < loc->size)
		offset = loc->size - size;

	nr = find_parts(loc, offset, size, parts);
	if (nr < 0)
		return nr;

	if (nr == 1)
		value = strdup(part_text(&parts[0], first));
	else if (asprintf(&value, "[%s,%s]", part_text(&parts[0], first),
			  part_text(&parts[1], second)) < 0)
		value = NULL;
	if (!value)
		return -ENOMEM;

	free(tvar->value);
	tvar->value = value;
	tvar->ref = ref->next;
	free(ref);
	return 0;
}

/* Say why probe_location__fetch() gave @err for the variable @name. */
void probe_location__explain(const char *name, int err)
{
	if (err == -EOVERFLOW)
		pr_err("'%s' is in two 32-bit words, which this kernel's probes cannot join.\n"
		       " '%s:x32' gives the low one.\n", name, name);
	else if (err == -ENOTSUP)
		pr_err("'%s' cannot be fetched at this address.\n"
		       " Some of it is optimized out, has to be computed, or is out of a probe's reach.\n",
		       name);
}
