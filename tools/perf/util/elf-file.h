/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ELF_FILE_H
#define __PERF_ELF_FILE_H

#include <stdbool.h>
#include <linux/compiler.h>
#include <linux/types.h>
#include <linux/zalloc.h>

#include "build-id.h"

struct load_segments;

struct elf_file {
	struct build_id bid;
	struct load_segments *segments;
	char *debuglink;
	u32 debuglink_crc;
	u64 ino;
	bool debug_only;
	bool has_dwarf;
	bool has_symtab;
};

static inline void elf_file__exit(struct elf_file *file)
{
	zfree(&file->segments);
	zfree(&file->debuglink);
}

#ifdef HAVE_LIBELF_SUPPORT
#include <libelf.h>

int elf_file__read(struct elf_file *file, const char *path);
int elf_file__read_image(struct elf_file *file, void *image, size_t size);

int elf_read_build_id(Elf *elf, void *bf, size_t size);
int elf__check(Elf *elf);
bool elf__is_debug_only(Elf *elf);
bool elf__has_dwarf(Elf *elf);
struct load_segments *elf__read_load_segments(Elf *elf);
#else
static inline int elf_file__read(struct elf_file *file, const char *path __maybe_unused)
{
	*file = (struct elf_file){};
	return -1;
}

static inline int elf_file__read_image(struct elf_file *file, void *image __maybe_unused,
				       size_t size __maybe_unused)
{
	*file = (struct elf_file){};
	return -1;
}
#endif

#endif /* __PERF_ELF_FILE_H */
