// SPDX-License-Identifier: GPL-2.0
/*
 * Read each file's load segments as perf record comes to its mmap event. A pipe
 * cannot be read again at the end, and with -N a file is not.
 */
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <internal/lib.h>
#include <linux/kernel.h>

#include "dso.h"
#include "event.h"
#include "mmap.h"
#include "saved-segments.h"
#include "vdso.h"

static bool read_if_same(struct elf_file *elf, const char *path, const struct dso_id *id)
{
	if (elf_file__read(elf, path))
		return false;

	if (id->mmap2_valid ? elf->ino == id->ino :
	    elf->bid.size >= id->build_id.size &&
	    !memcmp(elf->bid.data, id->build_id.data, id->build_id.size))
		return true;

	elf_file__exit(elf);
	return false;
}

/* The file may have been replaced since, or be in another mount namespace. */
static bool read_mapped_file(struct elf_file *elf, const struct perf_record_mmap2 *event,
			     const struct dso_id *id)
{
	char path[PATH_MAX + 32];

	if (read_if_same(elf, event->filename, id))
		return true;

	scnprintf(path, sizeof(path), "/proc/%u/map_files/%" PRI_lx64 "-%" PRI_lx64,
		  event->pid, event->start, event->start + event->len);
	if (read_if_same(elf, path, id))
		return true;

	scnprintf(path, sizeof(path), "/proc/%u/root%s", event->pid, event->filename);
	return read_if_same(elf, path, id);
}

static bool maps_user_code(const struct perf_event_header *header)
{
	return header->type == PERF_RECORD_MMAP2 &&
	       (header->misc & PERF_RECORD_MISC_CPUMODE_MASK) == PERF_RECORD_MISC_USER &&
	       !(header->misc & PERF_RECORD_MISC_MMAP_DATA);
}

void saved_segments__note_event(struct saved_segments *saved, const union perf_event *event)
{
	const struct perf_record_mmap2 *mmap2 = &event->mmap2;
	struct dso_id id = dso_id_empty;
	struct elf_file elf;

	if (!saved || !maps_user_code(&event->header))
		return;

	if (is_vdso_map(mmap2->filename)) {
		mutex_lock(&saved->lock);
		if (saved->nr < SAVED_SEGMENTS_MAX_FILES)
			vdso__save(saved);
		mutex_unlock(&saved->lock);
		return;
	}

	/* Anonymous memory is "//anon". */
	if (mmap2->filename[0] != '/' || mmap2->filename[1] == '/')
		return;

	if (event->header.misc & PERF_RECORD_MISC_MMAP_BUILD_ID) {
		build_id__init(&id.build_id, mmap2->build_id, mmap2->build_id_size);
		if (!build_id__is_defined(&id.build_id))
			return;
	} else {
		id.ino = mmap2->ino;
		id.ino_generation = mmap2->ino_generation;
		id.mmap2_valid = true;
	}

	mutex_lock(&saved->lock);
	if (saved->nr < SAVED_SEGMENTS_MAX_FILES &&
	    !saved_segments__find(saved, mmap2->filename, &id)) {
		/* Remember a failure too, so as not to repeat it. */
		if (!read_mapped_file(&elf, mmap2, &id))
			elf = (struct elf_file){ .bid = id.build_id, .ino = id.ino };

		saved_segments__add(saved, mmap2->filename, &elf, id.ino_generation);
		elf_file__exit(&elf);
	}
	mutex_unlock(&saved->lock);
}

static void note_at(struct saved_segments *saved, const struct perf_mmap *ring, u64 at, size_t size)
{
	const char *data = ring->base + page_size;
	size_t offset = at & ring->mask, first;
	union perf_event event;

	size = min(size, sizeof(event.mmap2));
	first = min(size, (size_t)ring->mask + 1 - offset);
	memcpy(mempcpy(&event, data + offset, first), data, size - first);
	saved_segments__note_event(saved, &event);
}

/*
 * For a callback of perf_mmap__push(), which is given @pushed bytes. Data that
 * wraps comes in two calls, and may be cut inside a record, so the first call
 * scans it all. Returns true for that one.
 */
bool saved_segments__scan_ring(struct saved_segments *saved, struct mmap *map, size_t pushed)
{
	const struct perf_mmap *ring = &map->core;
	const char *data = ring->base + page_size;
	u64 at = ring->start - pushed, left = ring->end - at;
	bool second = map->scanned;

	map->scanned = ring->start != ring->end;
	if (!saved || second || !pushed)
		return false;

	while (left) {
		const struct perf_event_header *header = (const void *)data + (at & ring->mask);

		if (!header->size || header->size > left)
			break;
		if (maps_user_code(header))
			note_at(saved, ring, at, header->size);

		at += header->size;
		left -= header->size;
	}

	return true;
}
