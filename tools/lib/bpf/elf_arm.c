// SPDX-License-Identifier: (LGPL-2.1 OR BSD-2-Clause)
/*
 * The instruction set of a uprobe on 32-bit ARM. The kernel cannot see it in the
 * file, and goes by bit 0 of the offset, which is set for Thumb.
 *
 * A mapping symbol, $a, $t or $d, marks each change between A32 code, Thumb code
 * and data. A stripped file has only bit 0 of its functions' symbols.
 */
#include <libelf.h>
#include <gelf.h>

#include "libbpf_internal.h"

/* A halfword from this value up begins a 32-bit Thumb instruction. */
#define THUMB_FIRST_OF_TWO	0xe800

/* What "nop" assembles to, and what it did before Thumb-2. */
#define THUMB_NOP		0xbf00
#define THUMB_MOV_R8_R8		0x46c0

/* The same in A32 code, where the second is from before ARMv6K. */
#define A32_NOP			0xe320f000
#define A32_MOV_R0_R0		0xe1a00000

/* A symbol, by its file offset. "kind" is a mapping symbol's letter, or 0 for no symbol. */
struct arm_mark {
	unsigned long start;
	unsigned long size;
	char kind;
};

bool elf_is_arm(Elf *elf)
{
	GElf_Ehdr ehdr;

	return gelf_getehdr(elf, &ehdr) && ehdr.e_machine == EM_ARM;
}

/* BE8 has little-endian instructions. */
static bool has_big_endian_code(const Elf32_Ehdr *ehdr)
{
	return ehdr && ehdr->e_ident[EI_DATA] == ELFDATA2MSB && !(ehdr->e_flags & EF_ARM_BE8);
}

/* Returns 0 past the end of the file. */
static unsigned int thumb_halfword(Elf *elf, unsigned long offset)
{
	const Elf32_Ehdr *ehdr = elf32_getehdr(elf);
	const unsigned char *p;
	size_t size;

	p = (const unsigned char *)elf_rawfile(elf, &size);
	if (!ehdr || !p || offset >= size - 1)
		return 0;

	p += offset;
	if (has_big_endian_code(ehdr))
		return p[0] << 8 | p[1];
	return p[1] << 8 | p[0];
}

/* Neither half of an A32 no-op looks like a Thumb one. */
bool elf_is_thumb_nop(Elf *elf, unsigned long offset)
{
	unsigned int insn = elf_is_arm(elf) ? thumb_halfword(elf, offset) : 0;

	return insn == THUMB_NOP || insn == THUMB_MOV_R8_R8;
}

static bool is_a32_nop(Elf *elf, unsigned long offset)
{
	unsigned int first = thumb_halfword(elf, offset), second = thumb_halfword(elf, offset + 2);
	unsigned int insn = has_big_endian_code(elf32_getehdr(elf)) ? first << 16 | second :
								      second << 16 | first;

	return offset % 4 == 0 && (insn == A32_NOP || insn == A32_MOV_R0_R0);
}

/* Whether "offset" is inside an instruction, given that one begins at "start". */
static bool is_inside_thumb_insn(Elf *elf, unsigned long start, unsigned long offset)
{
	bool inside = false;

	/* Any other halfword ends an instruction, so those that follow it pair up. */
	for (; offset > start && thumb_halfword(elf, offset - 2) >= THUMB_FIRST_OF_TWO; offset -= 2)
		inside = !inside;

	return inside;
}

static char mapping_symbol_kind(const char *name)
{
	if (!name || name[0] != '$' || !name[1] || !strchr("atd", name[1]))
		return 0;

	return !name[2] || name[2] == '.' ? name[1] : 0;
}

/* Keep the last function and mapping symbol at or before "offset" in its section. */
static void scan_symbols(Elf *elf, Elf_Scn *symtab, unsigned long offset,
			 struct arm_mark *func, struct arm_mark *mapping)
{
	const Elf_Data *data = elf_getdata(symtab, NULL);
	size_t i, strings = elf32_getshdr(symtab)->sh_link;

	for (i = 0; data && i < data->d_size / sizeof(Elf32_Sym); i++) {
		const Elf32_Sym *sym = (const Elf32_Sym *)data->d_buf + i;
		const Elf32_Shdr *sh = elf32_getshdr(elf_getscn(elf, sym->st_shndx));
		int type = ELF32_ST_TYPE(sym->st_info);
		struct arm_mark mark = { .size = sym->st_size };

		if (!sh || !(sh->sh_flags & SHF_EXECINSTR) || offset - sh->sh_offset >= sh->sh_size)
			continue;

		mark.start = sym->st_value - sh->sh_addr + sh->sh_offset;
		if (type == STT_FUNC || type == STT_GNU_IFUNC) {
			mark.kind = mark.start & ELF_THUMB_BIT ? 't' : 'a';
			mark.start &= ~ELF_THUMB_BIT;
			if (mark.start <= offset &&
			    (mark.start > func->start ||
			     (mark.start == func->start && mark.size > func->size)))
				*func = mark;
		} else if (type == STT_NOTYPE && mark.start <= offset &&
			   mark.start >= mapping->start) {
			mark.kind = mapping_symbol_kind(elf_strptr(elf, strings, sym->st_name));
			if (mark.kind)
				*mapping = mark;
		}
	}
}

/* The symbol that says what is at "offset". */
static struct arm_mark find_mark(Elf *elf, unsigned long offset)
{
	struct arm_mark func = {}, mapping = {};
	Elf_Scn *scn = NULL;

	while ((scn = elf_nextscn(elf, scn))) {
		const Elf32_Shdr *sh = elf32_getshdr(scn);

		if (sh && (sh->sh_type == SHT_SYMTAB || sh->sh_type == SHT_DYNSYM))
			scan_symbols(elf, scn, offset, &func, &mapping);
	}

	if (mapping.start > func.start)
		return mapping;

	/* A function that belies the mapping symbol before it has lost its own. */
	if (func.kind != mapping.kind && offset != func.start && offset - func.start >= func.size)
		func.kind = 0;

	return func;
}

/* Data can share a segment with code, so a file with no sections does not show this. */
static bool is_outside_code(Elf *elf, unsigned long offset)
{
	Elf_Scn *scn = NULL;

	while ((scn = elf_nextscn(elf, scn))) {
		const Elf32_Shdr *sh = elf32_getshdr(scn);

		if (sh && (sh->sh_flags & SHF_EXECINSTR) && offset - sh->sh_offset < sh->sh_size)
			return false;
	}

	return elf_nextscn(elf, NULL);
}

static bool has_thumb_symbol(Elf *elf, Elf_Scn *symtab)
{
	const Elf_Data *data = elf_getdata(symtab, NULL);
	size_t i, strings = elf32_getshdr(symtab)->sh_link;

	for (i = 0; data && i < data->d_size / sizeof(Elf32_Sym); i++) {
		const Elf32_Sym *sym = (const Elf32_Sym *)data->d_buf + i;
		int type = ELF32_ST_TYPE(sym->st_info);

		if ((type == STT_FUNC || type == STT_GNU_IFUNC) && (sym->st_value & ELF_THUMB_BIT))
			return true;
		if (type == STT_NOTYPE &&
		    mapping_symbol_kind(elf_strptr(elf, strings, sym->st_name)) == 't')
			return true;
	}

	return false;
}

static bool shows_thumb_code(Elf *elf)
{
	const Elf32_Ehdr *ehdr = elf32_getehdr(elf);
	Elf_Scn *scn = NULL;

	if (ehdr && (ehdr->e_entry & ELF_THUMB_BIT))
		return true;

	while ((scn = elf_nextscn(elf, scn))) {
		const Elf32_Shdr *sh = elf32_getshdr(scn);

		if (sh && (sh->sh_type == SHT_SYMTAB || sh->sh_type == SHT_DYNSYM) &&
		    has_thumb_symbol(elf, scn))
			return true;
	}

	return false;
}

static int refuse_data(const char *binary_path, unsigned long offset)
{
	pr_warn("elf: offset 0x%lx of '%s' is data, not an instruction\n", offset, binary_path);
	return -EINVAL;
}

/* Set bit 0 of "*offset" if it is in Thumb code. Returns -ENOENT, silently, if no
 * symbol says what is there, and -EINVAL if that is not the start of an instruction.
 */
int elf_arm_choose_set(Elf *elf, const char *binary_path, unsigned long *offset)
{
	struct arm_mark mark = find_mark(elf, *offset);
	bool thumb = mark.kind == 't';

	if (!mark.kind)
		return -ENOENT;

	if (mark.kind == 'd')
		return refuse_data(binary_path, *offset);

	if (*offset % (thumb ? 2 : 4) ||
	    (thumb && is_inside_thumb_insn(elf, mark.start, *offset))) {
		pr_warn("elf: offset 0x%lx of '%s' is inside an instruction\n",
			*offset, binary_path);
		return -EINVAL;
	}

	if (thumb)
		*offset |= ELF_THUMB_BIT;
	return 0;
}

static int choose_set_of_even_offset(Elf *elf, const char *binary_path, unsigned long *offset)
{
	int err;

	if (is_outside_code(elf, *offset))
		return refuse_data(binary_path, *offset);

	err = elf_arm_choose_set(elf, binary_path, offset);
	if (err != -ENOENT)
		return err;

	/* A USDT in A32 code needs no symbol, since it is a nop. */
	if (is_a32_nop(elf, *offset) || !shows_thumb_code(elf))
		return 0;

	pr_warn("elf: no symbol says whether offset 0x%lx of '%s' is A32 or Thumb code: set bit 0 for Thumb, or use a file that is not stripped\n",
		*offset, binary_path);
	return -EINVAL;
}

/* Choose the sets of file offsets. Take the caller's word for an odd one. */
int elf_arm_choose_sets(const char *binary_path, unsigned long *offsets, size_t cnt)
{
	struct elf_fd elf_fd;
	size_t i;
	int err;

	err = elf_open(binary_path, &elf_fd);
	if (err)
		return err;

	for (i = 0; i < cnt && !err && elf_is_arm(elf_fd.elf); i++) {
		if (!(offsets[i] & ELF_THUMB_BIT))
			err = choose_set_of_even_offset(elf_fd.elf, binary_path, &offsets[i]);
	}

	elf_close(&elf_fd);
	return err;
}
