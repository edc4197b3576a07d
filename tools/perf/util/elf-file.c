// SPDX-License-Identifier: GPL-2.0
/* What an ELF file is, and whether it is fit to be read. */
#include "elf-file.h"

#include <byteswap.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <sys/stat.h>
#include <linux/kernel.h>
#include <linux/unaligned.h>
#include <linux/zalloc.h>

#include "dso.h"
#include "load-segments.h"
#include "path.h"
#include "symbol.h"

static bool is_string_table(Elf *elf, size_t index)
{
	Elf_Scn *scn = elf_getscn(elf, index);
	Elf_Data *data;
	GElf_Shdr shdr;

	if (!gelf_getshdr(scn, &shdr) || shdr.sh_type != SHT_STRTAB ||
	    (shdr.sh_flags & SHF_COMPRESSED))
		return false;

	data = elf_getdata(scn, NULL);
	return data && data->d_size && !((char *)data->d_buf)[data->d_size - 1];
}

static bool is_sound(Elf *elf, const GElf_Shdr *shdr)
{
	switch (shdr->sh_type) {
	case SHT_SYMTAB:
	case SHT_DYNSYM:
		return shdr->sh_entsize == gelf_fsize(elf, ELF_T_SYM, 1, EV_CURRENT) &&
		       is_string_table(elf, shdr->sh_link);
	case SHT_REL:
	case SHT_RELA:
		return shdr->sh_entsize || !shdr->sh_size;
	default:
		return true;
	}
}

/*
 * Check what the readers of symbols rely on, and libelf does not check.
 * Returns 0 or an enum dso_load_errno.
 */
int elf__check(Elf *elf)
{
	Elf_Scn *scn = NULL;
	size_t size, names;
	GElf_Ehdr ehdr;
	GElf_Shdr shdr;

	if (!gelf_getehdr(elf, &ehdr) || !elf_rawfile(elf, &size))
		return DSO_LOAD_ERRNO__INVALID_ELF;

	/* sstrip leaves no sections. */
	if (!ehdr.e_shoff)
		return 0;

	if (ehdr.e_shoff >= size || (u64)ehdr.e_shnum * ehdr.e_shentsize > size - ehdr.e_shoff)
		return DSO_LOAD_ERRNO__TRUNCATED_ELF;

	while ((scn = elf_nextscn(elf, scn))) {
		if (!gelf_getshdr(scn, &shdr))
			return DSO_LOAD_ERRNO__DAMAGED_ELF;
		if (shdr.sh_type == SHT_NOBITS || !shdr.sh_size)
			continue;
		if (shdr.sh_offset > size || shdr.sh_size > size - shdr.sh_offset)
			return DSO_LOAD_ERRNO__TRUNCATED_ELF;
		if (!is_sound(elf, &shdr))
			return DSO_LOAD_ERRNO__DAMAGED_ELF;
	}

	if (elf_getshdrstrndx(elf, &names) || !is_string_table(elf, names))
		return DSO_LOAD_ERRNO__DAMAGED_ELF;

	return 0;
}

/*
 * A debug file has the headers of the sections that are loaded, but not their
 * contents. Its file offsets mean nothing.
 */
bool elf__is_debug_only(Elf *elf)
{
	bool emptied = false;
	Elf_Scn *scn = NULL;
	GElf_Shdr shdr;

	while ((scn = elf_nextscn(elf, scn)) && gelf_getshdr(scn, &shdr)) {
		if (!(shdr.sh_flags & SHF_ALLOC) || !shdr.sh_size)
			continue;
		if (shdr.sh_type != SHT_NOBITS && (shdr.sh_flags & SHF_EXECINSTR))
			return false;
		if (shdr.sh_type == SHT_NOBITS && !(shdr.sh_flags & SHF_WRITE))
			emptied = true;
	}

	return emptied;
}

bool elf__has_dwarf(Elf *elf)
{
	Elf_Scn *scn = NULL;
	GElf_Shdr shdr;
	size_t names;

	if (elf_getshdrstrndx(elf, &names))
		return false;

	while ((scn = elf_nextscn(elf, scn)) && gelf_getshdr(scn, &shdr)) {
		const char *name;

		if (shdr.sh_type == SHT_NOBITS || (shdr.sh_flags & SHF_ALLOC))
			continue;

		name = elf_strptr(elf, names, shdr.sh_name);
		if (name && (!strcmp(name, ".debug_line") || !strcmp(name, ".zdebug_line")))
			return true;
	}

	return false;
}

/* Returns NULL for a file that has none, such as a kernel module. */
struct load_segments *elf__read_load_segments(Elf *elf)
{
	struct load_segments *segs;
	GElf_Phdr phdr;
	size_t nr;

	if (elf_getphdrnum(elf, &nr) || nr > PN_XNUM)
		return NULL;

	segs = load_segments__new(nr);
	if (!segs)
		return NULL;

	for (size_t i = 0; i < nr && gelf_getphdr(elf, i, &phdr); i++) {
		if (phdr.p_type != PT_LOAD || !phdr.p_memsz)
			continue;

		segs->seg[segs->nr++] = (struct load_segment){
			.offset	= phdr.p_offset,
			.vaddr	= phdr.p_vaddr,
			.filesz	= min(phdr.p_filesz, phdr.p_memsz),
			.memsz	= phdr.p_memsz,
			.align	= phdr.p_align,
			.flags	= phdr.p_flags,
		};
	}

	if (!segs->nr)
		zfree(&segs);

	return segs;
}

/* The section holds a name, padded to four bytes, and that file's CRC. */
static void read_debuglink(struct elf_file *file, Elf *elf, GElf_Ehdr *ehdr)
{
	Elf_Data *data;
	GElf_Shdr shdr;
	size_t len;
	u32 crc;

	data = elf_getdata(elf_section_by_name(elf, ehdr, &shdr, ".gnu_debuglink", NULL), NULL);
	if (!data || !data->d_buf)
		return;

	len = strnlen(data->d_buf, data->d_size);
	if (!len || len >= PATH_MAX || PERF_ALIGN(len + 1, 4) + 4 > data->d_size)
		return;

	crc = get_unaligned_le32(data->d_buf + PERF_ALIGN(len + 1, 4));
	file->debuglink_crc = ehdr->e_ident[EI_DATA] == ELFDATA2LSB ? crc : bswap_32(crc);
	file->debuglink = strdup(data->d_buf);
}

static int read_elf(struct elf_file *file, Elf *elf)
{
	GElf_Ehdr ehdr;
	GElf_Shdr shdr;
	int size;

	if (!gelf_getehdr(elf, &ehdr))
		return -1;

	size = elf_read_build_id(elf, file->bid.data, sizeof(file->bid.data));
	file->bid.size = max(size, 0);
	file->segments = elf__read_load_segments(elf);
	file->debug_only = elf__is_debug_only(elf);
	file->has_dwarf = elf__has_dwarf(elf);
	file->has_symtab = elf_section_by_name(elf, &ehdr, &shdr, ".symtab", NULL) &&
			   shdr.sh_type == SHT_SYMTAB;
	read_debuglink(file, elf, &ehdr);
	return 0;
}

/* Returns 0, or -1 with @file empty. */
int elf_file__read(struct elf_file *file, const char *path)
{
	int fd, err = -1;
	struct stat st;
	Elf *elf;

	*file = (struct elf_file){};

	/* Opening a device or a FIFO can block. */
	fd = is_regular_file(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
	if (fd < 0)
		return -1;

	/* Not mapped, since a program's file can be truncated as it is read. */
	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ, NULL);
	if (!fstat(fd, &st) && !read_elf(file, elf)) {
		file->ino = st.st_ino;
		err = 0;
	}

	elf_end(elf);
	close(fd);
	return err;
}

int elf_file__read_image(struct elf_file *file, void *image, size_t size)
{
	Elf *elf;
	int err;

	*file = (struct elf_file){};

	elf_version(EV_CURRENT);
	elf = elf_memory(image, size);
	err = read_elf(file, elf);
	elf_end(elf);
	return err;
}
