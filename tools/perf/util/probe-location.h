/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_PROBE_LOCATION_H
#define __PERF_PROBE_LOCATION_H

#include <stdbool.h>
#include <elfutils/libdw.h>
#include <linux/types.h>

#define PROBE_MAX_PIECES	32

struct probe_trace_arg;

struct probe_piece {
	enum {
		PROBE_PIECE_UNKNOWN,	/* Optimized out, or has to be computed */
		PROBE_PIECE_REGISTER,
		PROBE_PIECE_MEMORY,	/* At @reg + @value */
		PROBE_PIECE_CONSTANT,
	}		kind;
	u64		size;
	const char	*reg;
	u64		value;
};

/* Where the bytes of a variable are, in the order that they would have in memory. */
struct probe_location {
	u64			size;
	bool			scalar;
	bool			big_endian;
	unsigned int		word_size;
	unsigned int		e_machine;
	unsigned int		e_flags;
	int			nr_pieces;
	struct probe_piece	pieces[PROBE_MAX_PIECES];
};

int probe_location__init(struct probe_location *loc, Dwarf_Die *die);
bool probe_location__is_plain(const struct probe_location *loc, const Dwarf_Op *ops, size_t nops);
void probe_location__parse(struct probe_location *loc, Dwarf_Attribute *attr,
			   const Dwarf_Op *ops, size_t nops, const Dwarf_Op *frame_base);
void probe_location__set_constant(struct probe_location *loc, Dwarf_Attribute *attr);

int probe_location__check(const struct probe_location *loc);
int probe_location__fetch(const struct probe_location *loc, struct probe_trace_arg *tvar,
			  bool is_member);
void probe_location__explain(const char *name, int err);

#endif /* __PERF_PROBE_LOCATION_H */
