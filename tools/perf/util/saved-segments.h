/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_SAVED_SEGMENTS_H
#define __PERF_SAVED_SEGMENTS_H

#include <stdio.h>
#include <linux/types.h>

#include "elf-file.h"
#include "hashmap.h"
#include "mutex.h"

struct dso;
struct dso_id;
struct mmap;
struct perf_sample;
struct perf_tool;
struct machine;
struct strbuf;
union perf_event;

#define SAVED_SEGMENTS_MAX_FILES	65536
#define SAVED_SEGMENTS_MAX_SIZE		(64 << 20)

/* What perf record found in a file that was mapped. */
struct saved_file {
	char *path;
	/* With no segments if it could not be read. */
	struct elf_file elf;
	u64 ino_generation;
};

/* The contents of HEADER_LOAD_SEGMENTS. */
struct saved_segments {
	/* For the threads of perf record. */
	struct mutex lock;
	struct hashmap by_path;
	struct saved_file **files;
	unsigned int nr;
	/* How many have been written to a pipe, and how many printed. */
	unsigned int nr_sent, nr_printed;
};

struct saved_segments *saved_segments__new(void);
void saved_segments__delete(struct saved_segments *saved);

int saved_segments__add(struct saved_segments *saved, const char *path, struct elf_file *elf,
			u64 ino_generation);
const struct saved_file *saved_segments__find(const struct saved_segments *saved,
					      const char *path, const struct dso_id *id);
const struct saved_file *dso__saved_file(const struct dso *dso);
void saved_segments__fprintf(struct saved_segments *saved, FILE *fp);

/* saved-segments-format.c */
int saved_segments__encode(const struct saved_segments *saved, unsigned int *next,
			   size_t limit, struct strbuf *sb);
const char *saved_segments__decode(struct saved_segments *saved, const void *buf, size_t size);
int saved_segments__synthesize(struct saved_segments *saved, const struct perf_tool *tool,
			       int (*process)(const struct perf_tool *tool,
					      union perf_event *event,
					      struct perf_sample *sample,
					      struct machine *machine));

/* saved-segments-record.c */
void saved_segments__note_event(struct saved_segments *saved, const union perf_event *event);
bool saved_segments__scan_ring(struct saved_segments *saved, struct mmap *map, size_t pushed);

#endif /* __PERF_SAVED_SEGMENTS_H */
