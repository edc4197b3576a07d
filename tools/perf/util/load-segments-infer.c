// SPDX-License-Identifier: GPL-2.0
/*
 * Work out a DSO's load segments when only its debug file is left.
 *
 * That file still has each segment's address, size and alignment. The offsets
 * have to come from the mmap events, which do not say what segment they are for,
 * or how large a page was. So suppose that an event starts at a given segment,
 * which fixes the load bias, and see whether that process's events then fit all
 * the code. There is an answer only if every supposition that fits gives the same.
 *
 * patchelf can change a program after it was split from its debug file. It leaves
 * the code at its addresses, but may move it in the file, and adds a segment.
 */
#include <elf.h>
#include <stdlib.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "load-segments.h"

/* These also bound the search. */
#define MAX_MAPPINGS	64
#define MAX_SEGMENTS	32

#define SMALLEST_PAGE	0x1000
#define LARGEST_PAGE	0x40000

struct file_mappings {
	unsigned int nr;
	struct file_mapping map[];
};

/* The debug file's segments, supposed to be at @bias in process @pid. */
struct guess {
	const struct load_segments *debug;
	const struct file_mappings *mappings;
	unsigned int flags;
	int pid;
	u64 bias;
};

void file_mappings__add(struct file_mappings **mappings, const struct file_mapping *mapping)
{
	unsigned int nr = *mappings ? (*mappings)->nr : 0;
	struct file_mappings *grown;

	if (nr == MAX_MAPPINGS)
		return;

	grown = realloc(*mappings, sizeof(*grown) + (nr + 1) * sizeof(*mapping));
	if (!grown)
		return;

	grown->map[nr] = *mapping;
	grown->nr = nr + 1;
	*mappings = grown;
}

static bool is_code(const struct load_segment *s)
{
	return (s->flags & (PF_X | PF_W)) == PF_X;
}

/* A segment's address and offset are equal modulo this. */
static u64 alignment(const struct load_segment *s)
{
	return s->align < SMALLEST_PAGE || (s->align & (s->align - 1)) ? SMALLEST_PAGE : s->align;
}

/* The largest page with which @s can have been loaded by @m. */
static u64 page_bound(const struct file_mapping *m, const struct load_segment *s)
{
	u64 bits = m->start | m->len | m->pgoff | alignment(s) | LARGEST_PAGE;

	return bits & -bits;
}

/* A later mapping replaces an earlier one. */
static const struct file_mapping *mapping_at(const struct guess *g, u64 vaddr)
{
	for (int i = g->mappings->nr - 1; i >= 0; i--) {
		const struct file_mapping *m = &g->mappings->map[i];

		if (m->pid == g->pid && g->bias + vaddr - m->start < m->len)
			return m;
	}

	return NULL;
}

/* The kernel merges adjacent mappings, so these two accept any segment. */
static bool starts_with_segment(const struct guess *g, const struct file_mapping *m)
{
	load_segments__for_each(g->debug, s) {
		if (g->bias + s->vaddr - m->start < page_bound(m, s))
			return true;
	}

	return false;
}

static bool ends_with_segment(const struct guess *g, const struct file_mapping *m)
{
	load_segments__for_each(g->debug, s) {
		if (m->start + m->len - (g->bias + s->vaddr + s->memsz) < page_bound(m, s))
			return true;
	}

	return false;
}

/* A loader begins by mapping the first segment over the room for all of them. */
static bool covers_all(const struct guess *g, const struct file_mapping *m)
{
	const struct load_segment *first = g->debug->seg, *last = first + g->debug->nr - 1;

	return m->start <= g->bias + first->vaddr &&
	       m->start + m->len >= g->bias + last->vaddr + last->memsz;
}

static bool find_offset(const struct guess *g, const struct load_segment *s, u64 *offset)
{
	const struct file_mapping *head = mapping_at(g, s->vaddr);
	const struct file_mapping *tail = mapping_at(g, s->vaddr + s->memsz - 1);

	/* The bias is no guess here, and patchelf may have cut off the segment's start. */
	if ((g->flags & INFER_FIXED_ADDRESS) && is_code(s)) {
		if (!tail || !tail->exec || !ends_with_segment(g, tail) ||
		    tail->pgoff + s->vaddr < tail->start)
			return false;

		*offset = tail->pgoff + s->vaddr - tail->start;
		return true;
	}

	if (!head || !starts_with_segment(g, head) || (s != g->debug->seg && covers_all(g, head)))
		return false;

	*offset = head->pgoff + g->bias + s->vaddr - head->start;
	if ((*offset - s->vaddr) % alignment(s))
		return false;

	/* How much of a writable segment was in the file is not known. */
	if (!is_code(s))
		return true;

	if (!tail || !head->exec || !tail->exec ||
	    tail->start - tail->pgoff != head->start - head->pgoff)
		return false;

	/* The loader's first mapping has room for any segment that was added, too. */
	return ends_with_segment(g, tail) ||
	       ((g->flags & INFER_SAME_BUILD) && !head->pgoff && covers_all(g, head));
}

/* All the code has to fit. Data is left out unless it was mapped as well. */
static bool try_guess(const struct guess *g, struct load_segments *found)
{
	u64 offset, lowest = 0;

	found->nr = 0;
	load_segments__for_each(g->debug, s) {
		if (find_offset(g, s, &offset) && offset >= lowest) {
			struct load_segment *placed = &found->seg[found->nr++];

			*placed = *s;
			placed->offset = offset;
			placed->filesz = s->memsz;
			if (found->nr > 1)
				placed[-1].filesz = min(placed[-1].filesz,
							offset - placed[-1].offset);
			lowest = offset;
		} else if (is_code(s)) {
			return false;
		}

		/* Segments are in the file in the order of their addresses. */
		if (!(s->flags & PF_W))
			lowest += s->memsz;
	}

	return found->nr;
}

/*
 * eu-strip copies the program headers as they are. That settles a tie, but proves
 * nothing by itself: objcopy keeps the size of a segment that ends with a note,
 * and the program may have been patched since.
 */
static bool is_as_in_headers(const struct load_segments *debug, const struct load_segments *found)
{
	load_segments__for_each(debug, s) {
		if (is_code(s) && s->filesz != s->memsz)
			return false;
	}

	return load_segments__same_offsets(found, debug);
}

/* Returns NULL if nothing fits, or more than one thing does. */
struct load_segments *load_segments__infer(const struct load_segments *debug,
					   const struct file_mappings *mappings, unsigned int flags)
{
	struct load_segments *best = NULL, *kept = NULL, *found = load_segments__new(debug->nr);
	struct guess g = { .debug = debug, .mappings = mappings, .flags = flags };
	bool tie = false;

	for (unsigned int i = 0; found && debug->nr <= MAX_SEGMENTS && i < mappings->nr; i++) {
		const struct file_mapping *m = &mappings->map[i];

		load_segments__for_each(debug, s) {
			u64 skipped = (s->vaddr - m->pgoff) % alignment(s);

			g.pid = m->pid;
			if (!(flags & INFER_FIXED_ADDRESS)) {
				if (skipped >= page_bound(m, s))
					continue;
				g.bias = m->start + skipped - s->vaddr;
			}
			if (!try_guess(&g, found))
				continue;

			if (!kept && is_as_in_headers(debug, found))
				kept = load_segments__dup(found);

			if (best && !load_segments__same_offsets(best, found)) {
				tie = true;
			} else if (!best || found->nr > best->nr) {
				free(best);
				best = load_segments__dup(found);
			}
		}
	}

	free(found);
	free(tie ? best : kept);
	return tie ? kept : best;
}
