// SPDX-License-Identifier: GPL-2.0
/* The load segments that perf record saves, so that a report needs only debug files. */
#include "saved-segments.h"

#include <elf.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "dso.h"
#include "dsos.h"
#include "load-segments.h"

static size_t path_hash(long key, void *ctx __maybe_unused)
{
	return str_hash((const char *)key);
}

static bool path_equal(long a, long b, void *ctx __maybe_unused)
{
	return !strcmp((const char *)a, (const char *)b);
}

struct saved_segments *saved_segments__new(void)
{
	struct saved_segments *saved = zalloc(sizeof(*saved));

	if (saved) {
		mutex_init(&saved->lock);
		hashmap__init(&saved->by_path, path_hash, path_equal, NULL);
	}

	return saved;
}

static void saved_file__delete(struct saved_file *file)
{
	elf_file__exit(&file->elf);
	free(file->path);
	free(file);
}

void saved_segments__delete(struct saved_segments *saved)
{
	if (!saved)
		return;

	for (unsigned int i = 0; i < saved->nr; i++)
		saved_file__delete(saved->files[i]);
	free(saved->files);
	hashmap__clear(&saved->by_path);
	mutex_destroy(&saved->lock);
	free(saved);
}

/* Takes over what @elf holds, if it succeeds. */
int saved_segments__add(struct saved_segments *saved, const char *path, struct elf_file *elf,
			u64 ino_generation)
{
	struct saved_file *file;

	if (saved->nr == SAVED_SEGMENTS_MAX_FILES)
		return -E2BIG;

	/* The array doubles each time that it is full. */
	if (!(saved->nr & (saved->nr - 1))) {
		struct saved_file **files;

		files = reallocarray(saved->files, saved->nr * 2 ?: 1, sizeof(*files));
		if (!files)
			return -ENOMEM;
		saved->files = files;
	}

	file = zalloc(sizeof(*file));
	if (!file)
		return -ENOMEM;

	file->path = strdup(path);
	if (!file->path || hashmap__append(&saved->by_path, file->path, file)) {
		saved_file__delete(file);
		return -ENOMEM;
	}

	file->elf = *elf;
	file->ino_generation = ino_generation;
	*elf = (struct elf_file){};
	saved->files[saved->nr++] = file;
	return 0;
}

static bool saved_file__is(const struct saved_file *file, const struct dso_id *id)
{
	/* An older perf pads a short build ID with zeroes. */
	if (build_id__is_defined(&id->build_id))
		return file->elf.bid.size &&
		       !memcmp(file->elf.bid.data, id->build_id.data,
			       min(file->elf.bid.size, id->build_id.size));

	return id->mmap2_valid && file->elf.ino == id->ino &&
	       file->ino_generation == id->ino_generation;
}

/* A path can have held several files in the course of a recording. */
const struct saved_file *saved_segments__find(const struct saved_segments *saved,
					      const char *path, const struct dso_id *id)
{
	struct hashmap_entry *entry;

	hashmap__for_each_key_entry((&saved->by_path), entry, (long)path) {
		if (saved_file__is(entry->pvalue, id))
			return entry->pvalue;
	}

	return NULL;
}

/* What was saved of @dso's file, with its segments, or NULL. */
const struct saved_file *dso__saved_file(const struct dso *dso)
{
	const struct dsos *dsos = RC_CHK_ACCESS(dso)->dsos;
	const struct saved_file *file;

	if (!dsos || !dsos->saved)
		return NULL;

	file = saved_segments__find(dsos->saved, dso__long_name(dso), dso__id_const(dso));
	return file && file->elf.segments ? file : NULL;
}

/* Print the files that are new since the last call. A pipe brings them a few at a time. */
void saved_segments__fprintf(struct saved_segments *saved, FILE *fp)
{
	while (saved && saved->nr_printed < saved->nr) {
		const struct saved_file *file = saved->files[saved->nr_printed++];
		char sbuild_id[SBUILD_ID_SIZE];

		if (!file->elf.segments)
			continue;

		build_id__snprintf(&file->elf.bid, sbuild_id, sizeof(sbuild_id));
		fprintf(fp, "# load segments of %s (%s):\n", file->path,
			*sbuild_id ? sbuild_id : "no build id");

		load_segments__for_each(file->elf.segments, s) {
			fprintf(fp, "#   %c%c%c offset %#" PRIx64 ", address %#" PRIx64
				", size %#" PRIx64 "\n",
				s->flags & PF_R ? 'r' : '-', s->flags & PF_W ? 'w' : '-',
				s->flags & PF_X ? 'x' : '-', s->offset, s->vaddr, s->memsz);
		}
	}
}
