// SPDX-License-Identifier: GPL-2.0
/*
 * What is at an offset of a 32-bit ARM program: A32 code, Thumb code or data.
 *
 * The bytes do not tell. A mapping symbol, $a, $t or $d, marks each change from
 * one to another. Stripping removes those, and leaves only bit 0 of an exported
 * function's symbol, which is set for Thumb. See "Symbol Table" in AAELF32.
 */
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>
#include <linux/kernel.h>
#include <linux/unaligned.h>
#include <linux/zalloc.h>

#include "arm-code.h"
#include "dso.h"
#include "map.h"
#include "namespaces.h"
#include "probe-entry.h"
#include "probe-event.h"
#include "symbol.h"

/* A halfword from this value up begins a 32-bit Thumb instruction. */
#define THUMB_FIRST_OF_TWO	0xe800

/* What "nop" assembles to, and what it did before ARMv6K and Thumb-2. */
#define A32_NOP			0xe320f000
#define A32_MOV_R0_R0		0xe1a00000
#define THUMB_NOP		0xbf00
#define THUMB_MOV_R8_R8		0x46c0

struct arm_code {
	const char *path;
	struct nsinfo *nsi;
	Elf *elf;
	const u8 *bytes;
	size_t size;
	bool big_endian;	/* Of instructions, which are not so in BE8 */

	/* These are loaded when the file's own symbols are not enough. */
	struct map *map;
	Elf *debug;
};

/* The last symbols at or before @addr, in the section that begins at @floor. */
struct marks {
	u32 addr;
	u32 floor;

	enum arm_content mapping;
	u32 mapping_start;

	enum arm_content function;
	u32 function_start;
	u32 function_size;
};

static Elf *open_arm_elf(const char *path, struct nsinfo *nsi)
{
	struct nscookie nsc;
	Elf32_Ehdr *ehdr;
	Elf *elf;
	int fd;

	nsinfo__mountns_enter(nsi, &nsc);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	nsinfo__mountns_exit(&nsc);
	if (fd < 0)
		return NULL;

	elf = elf_begin(fd, PERF_ELF_C_READ_MMAP, NULL);
	ehdr = elf32_getehdr(elf);
	if (!ehdr || ehdr->e_machine != EM_ARM || elf_cntl(elf, ELF_C_FDREAD)) {
		elf_end(elf);
		elf = NULL;
	}

	close(fd);
	return elf;
}

/* Returns NULL if @path is not an ARM ELF file. The result refers to both arguments. */
struct arm_code *arm_code__open(const char *path, struct nsinfo *nsi)
{
	struct arm_code *code;
	char copy[PATH_MAX];
	Elf32_Ehdr *ehdr;
	Elf *elf;

	symbol__join_symfs(copy, path);
	elf = open_arm_elf(copy, nsi) ?: open_arm_elf(path, nsi);
	code = elf ? zalloc(sizeof(*code)) : NULL;
	if (!code) {
		elf_end(elf);
		return NULL;
	}

	ehdr = elf32_getehdr(elf);
	code->path = path;
	code->nsi = nsi;
	code->elf = elf;
	code->bytes = (const u8 *)elf_rawfile(elf, &code->size);
	code->big_endian = ehdr->e_ident[EI_DATA] == ELFDATA2MSB && !(ehdr->e_flags & EF_ARM_BE8);
	return code;
}

void arm_code__close(struct arm_code *code)
{
	if (!code)
		return;

	map__put(code->map);
	elf_end(code->debug);
	elf_end(code->elf);
	free(code);
}

static u16 halfword_at(const struct arm_code *code, u64 offset)
{
	const u8 *p = code->bytes + offset;

	return code->big_endian ? get_unaligned_be16(p) : get_unaligned_le16(p);
}

static u32 word_at(const struct arm_code *code, u64 offset)
{
	const u8 *p = code->bytes + offset;

	return code->big_endian ? get_unaligned_be32(p) : get_unaligned_le32(p);
}

/* The set whose no-op is at @offset. No halfword of one set's begins the other's. */
enum arm_content arm_code__nop_at(const struct arm_code *code, u64 offset)
{
	u64 room = offset < code->size ? code->size - offset : 0;
	u16 half = room >= 2 && offset % 2 == 0 ? halfword_at(code, offset) : 0;
	u32 word = room >= 4 && offset % 4 == 0 ? word_at(code, offset) : 0;

	if (half == THUMB_NOP || half == THUMB_MOV_R8_R8)
		return ARM_CONTENT_THUMB;
	if (word == A32_NOP || word == A32_MOV_R0_R0)
		return ARM_CONTENT_A32;

	return ARM_CONTENT_UNKNOWN;
}

static bool holds_code(const Elf32_Shdr *shdr)
{
	return shdr && (shdr->sh_flags & SHF_ALLOC) && (shdr->sh_flags & SHF_EXECINSTR);
}

/* Begin @marks for @offset. Returns false if that is not in a part that holds code. */
static bool locate(const struct arm_code *code, u64 offset, struct marks *marks)
{
	const Elf32_Phdr *phdr = elf32_getphdr(code->elf);
	Elf_Scn *scn = elf_nextscn(code->elf, NULL);
	size_t nr_segments = 0;

	if (offset >= code->size)
		return false;

	/* sstrip leaves no sections. */
	if (!scn && phdr)
		elf_getphdrnum(code->elf, &nr_segments);

	for (; nr_segments--; phdr++) {
		if (phdr->p_type == PT_LOAD && (phdr->p_flags & PF_X) &&
		    offset - phdr->p_offset < phdr->p_filesz) {
			marks->floor = phdr->p_vaddr;
			marks->addr = marks->floor + offset - phdr->p_offset;
			return true;
		}
	}

	for (; scn; scn = elf_nextscn(code->elf, scn)) {
		const Elf32_Shdr *shdr = elf32_getshdr(scn);

		if (holds_code(shdr) && offset - shdr->sh_offset < shdr->sh_size) {
			marks->floor = shdr->sh_addr;
			marks->addr = marks->floor + offset - shdr->sh_offset;
			return true;
		}
	}

	return false;
}

static enum arm_content mapping_symbol_content(const char *name)
{
	if (!name || name[0] != '$' || !name[1] || (name[2] && name[2] != '.'))
		return ARM_CONTENT_UNKNOWN;

	switch (name[1]) {
	case 'a':
		return ARM_CONTENT_A32;
	case 't':
		return ARM_CONTENT_THUMB;
	case 'd':
		return ARM_CONTENT_DATA;
	default:
		return ARM_CONTENT_UNKNOWN;
	}
}

static void note_symbol(struct marks *marks, Elf *elf, size_t strings, const Elf32_Sym *sym)
{
	int type = ELF32_ST_TYPE(sym->st_info);
	bool function = type == STT_FUNC || type == STT_GNU_IFUNC;
	u32 start = function ? sym->st_value & ~1U : sym->st_value;
	enum arm_content content;

	if (start < marks->floor || start > marks->addr ||
	    start < (function ? marks->function_start : marks->mapping_start))
		return;

	/* A symbol in a section that is not loaded can have any value. */
	if (!holds_code(elf32_getshdr(elf_getscn(elf, sym->st_shndx))))
		return;

	if (function) {
		if (start > marks->function_start || sym->st_size > marks->function_size)
			marks->function_size = sym->st_size;
		marks->function_start = start;
		marks->function = sym->st_value & 1 ? ARM_CONTENT_THUMB : ARM_CONTENT_A32;
		return;
	}

	content = mapping_symbol_content(elf_strptr(elf, strings, sym->st_name));
	if (type == STT_NOTYPE && content) {
		marks->mapping_start = start;
		marks->mapping = content;
	}
}

static void note_symbols(struct marks *marks, Elf *elf)
{
	Elf_Scn *scn = NULL;

	while ((scn = elf_nextscn(elf, scn))) {
		const Elf32_Shdr *shdr = elf32_getshdr(scn);
		const Elf_Data *data;

		if (!shdr || (shdr->sh_type != SHT_SYMTAB && shdr->sh_type != SHT_DYNSYM))
			continue;

		data = elf_getdata(scn, NULL);
		for (size_t i = 0; data && i < data->d_size / sizeof(Elf32_Sym); i++)
			note_symbol(marks, elf, shdr->sh_link, (const Elf32_Sym *)data->d_buf + i);
	}
}

/* Whether @offset is inside an instruction, if they are of @set from @distance before it. */
static bool is_inside(const struct arm_code *code, enum arm_content set, u64 offset, u64 distance)
{
	bool inside = false;

	if (set != ARM_CONTENT_THUMB)
		return set == ARM_CONTENT_A32 && offset % 4;
	if (offset % 2)
		return true;

	/* Any other halfword ends an instruction, so those that follow it pair up. */
	for (u64 back = 2; back <= distance; back += 2) {
		if (halfword_at(code, offset - back) < THUMB_FIRST_OF_TWO)
			break;
		inside = !inside;
	}

	return inside;
}

static struct arm_place judge(const struct arm_code *code, const struct marks *marks, u64 offset)
{
	u32 distance = marks->addr - max(marks->mapping_start, marks->function_start);
	struct arm_place place = {};

	/* A function that belies the mapping symbol before it has lost its own. */
	if (marks->mapping && (!marks->function || marks->mapping == marks->function ||
			       marks->mapping_start > marks->function_start)) {
		place.content = marks->mapping;
	} else if (marks->function && (!distance || distance < marks->function_size)) {
		place.content = marks->function;
		place.presumed = distance;
	}

	place.inside = is_inside(code, place.content, offset, distance);
	return place;
}

/* Find the separate debug file as it is found for its symbols. */
static void load_other_symbols(struct arm_code *code)
{
	const char *debug;

	code->map = get_target_map(code->path, code->nsi, /*user=*/true);
	if (!code->map || map__load(code->map) < 0)
		return;

	/* One in the build-id cache is outside the namespace. */
	debug = dso__symsrc_filename(map__dso(code->map));
	if (debug)
		code->debug = open_arm_elf(debug, NULL) ?: open_arm_elf(debug, code->nsi);
}

/* perf also knows of PLT stubs, and of the functions in MiniDebugInfo. */
static void note_perf_symbol(struct marks *marks, struct map *map, u64 offset)
{
	struct symbol *sym = map__find_symbol(map, offset);
	u64 entry, distance;

	sym = sym ? symbol__function_alias(sym) : NULL;
	if (!sym || symbol__type(sym) != STT_FUNC)
		return;

	entry = sym->start + sym->entry.local_offset;
	distance = offset - entry;

	/* For one that has been seen already, perf may have made up the size. */
	if (offset < entry || distance > marks->addr - marks->floor ||
	    (marks->function && marks->addr - distance <= marks->function_start))
		return;

	marks->function = sym->entry.thumb ? ARM_CONTENT_THUMB : ARM_CONTENT_A32;
	marks->function_start = marks->addr - distance;
	marks->function_size = sym->end - entry;
}

struct arm_place arm_code__at(struct arm_code *code, u64 offset)
{
	struct marks marks = {};
	struct arm_place place;

	if (!locate(code, offset, &marks))
		return (struct arm_place){ .content = ARM_CONTENT_DATA };

	note_symbols(&marks, code->elf);
	place = judge(code, &marks, offset);
	if (place.content && !place.presumed)
		return place;

	if (!code->map)
		load_other_symbols(code);
	if (code->debug)
		note_symbols(&marks, code->debug);
	if (code->map && !judge(code, &marks, offset).content)
		note_perf_symbol(&marks, code->map, offset);

	return judge(code, &marks, offset);
}
