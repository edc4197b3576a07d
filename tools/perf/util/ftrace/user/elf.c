// SPDX-License-Identifier: GPL-2.0
/*
 * Read a file's function symbols. perf's own tables will not do: they keep one name for an
 * address, and neither the Thumb bit nor what the file takes from others. libdw finds the
 * symbols of a stripped file in its debug file, or else gives the dynamic ones.
 */
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <elfutils/libdwfl.h>
#include <linux/bits.h>
#include <linux/kernel.h>

#include "debug.h"
#include "ftrace/user/elf.h"
#include "ftrace/user/hazards.h"
#include "ftrace/user/machine.h"
#include "util.h"

/* A debug file has the program's symbols and sections, but none of its code. */
static bool lacks_code(Elf *elf)
{
	Elf_Scn *scn = NULL;

	while ((scn = elf_nextscn(elf, scn))) {
		GElf_Shdr shdr;

		if (gelf_getshdr(scn, &shdr) && (shdr.sh_flags & SHF_EXECINSTR))
			return shdr.sh_type == SHT_NOBITS;
	}

	return false;
}

/* Is it a program or a shared library for the machine that perf runs on? */
bool user_elf__is_native(int fd)
{
	Elf *elf = elf_version(EV_CURRENT) ? elf_begin(fd, ELF_C_READ, NULL) : NULL;
	GElf_Ehdr ehdr;
	bool native = elf && gelf_getehdr(elf, &ehdr) && ehdr.e_machine == USER_MACHINE &&
		      ehdr.e_ident[EI_CLASS] == USER_CLASS &&
		      ehdr.e_ident[EI_DATA] == (host_is_bigendian() ? ELFDATA2MSB : ELFDATA2LSB) &&
		      (ehdr.e_type == ET_EXEC || ehdr.e_type == ET_DYN) && !lacks_code(elf);

	elf_end(elf);
	return native;
}

/* The string that the dynamic section has for @tag, or NULL. */
static const char *dynamic_string(Elf *elf, int tag)
{
	Elf_Scn *scn = NULL;

	while ((scn = elf_nextscn(elf, scn))) {
		GElf_Shdr shdr;
		GElf_Dyn dyn;

		if (!gelf_getshdr(scn, &shdr) || shdr.sh_type != SHT_DYNAMIC)
			continue;

		for (int i = 0; gelf_getdyn(elf_getdata(scn, NULL), i, &dyn); i++) {
			if (dyn.d_tag == tag)
				return elf_strptr(elf, shdr.sh_link, dyn.d_un.d_val);
		}
	}

	return NULL;
}

/* Where a program says that its libraries are. It is to be freed, and may be NULL. */
char *user_elf__run_path(int fd)
{
	Elf *elf = elf_begin(fd, ELF_C_READ, NULL);
	const char *dirs = dynamic_string(elf, DT_RUNPATH) ?: dynamic_string(elf, DT_RPATH);
	char *copy = dirs ? strdup(dirs) : NULL;

	elf_end(elf);
	return copy;
}

/* Returns zero unless the file has code at @addr. */
static u64 file_offset(Elf *elf, u64 addr)
{
	GElf_Phdr phdr;

	for (int i = 0; gelf_getphdr(elf, i, &phdr); i++) {
		if (phdr.p_type == PT_LOAD && (phdr.p_flags & PF_X) &&
		    addr - phdr.p_vaddr < phdr.p_filesz)
			return addr - phdr.p_vaddr + phdr.p_offset;
	}

	return 0;
}

/* On PowerPC, a call from within the file skips the instructions that set up the TOC. */
static u64 entry_offset(const GElf_Sym *sym)
{
	if (USER_ON_PPC64)
		return PPC64_LOCAL_ENTRY_OFFSET(sym->st_other);

	return sym->st_value & 1;
}

static int compare(const void *first, const void *second)
{
	const struct user_symbol *a = first, *b = second;

	if (a->start != b->start)
		return a->start < b->start ? -1 : 1;

	return strcmp(a->name, b->name);
}

static int read_symbols(struct user_elf *result, Dwfl_Module *module, Elf *elf, u64 bias)
{
	int count = max(dwfl_module_getsymtab(module), 0);
	bool library = dynamic_string(elf, DT_SONAME);
	GElf_Ehdr ehdr;
	u64 entry = gelf_getehdr(elf, &ehdr) ? ehdr.e_entry : 0;

	/* A stripped program may have no other sign of it. */
	if (entry & 1)
		result->habits |= BIT(USER_THUMB);

	result->entry = library ? 0 : entry & ~1ULL;
	result->symbols = calloc(count + 1, sizeof(*result->symbols));
	if (!result->symbols)
		return -ENOMEM;

	for (int i = 0; i < count; i++) {
		struct user_symbol *symbol = &result->symbols[result->nr];
		GElf_Addr addr;
		GElf_Sym sym;
		const char *name = dwfl_module_getsym_info(module, i, &sym, &addr, NULL, NULL,
							   NULL);
		bool defined = name && sym.st_shndx != SHN_UNDEF;
		int type = name ? GELF_ST_TYPE(sym.st_info) : STT_NOTYPE;

		if (!name || (defined ? type != STT_FUNC && type != STT_GNU_IFUNC :
					GELF_ST_BIND(sym.st_info) == STB_WEAK))
			continue;

		symbol->name = strndup(name, strcspn(name, "@"));
		if (!symbol->name)
			return -ENOMEM;

		result->habits |= user_habits__of_symbol(symbol->name, defined, library);
		symbol->start = (addr - bias) & ~1ULL;
		symbol->offset = defined && *symbol->name ? file_offset(elf, symbol->start) : 0;
		if (!symbol->offset) {
			free(symbol->name);
			continue;
		}

		symbol->offset += entry_offset(&sym);
		symbol->size = sym.st_size;
		symbol->indirect = type == STT_GNU_IFUNC;
		result->habits |= symbol->offset & 1 ? BIT(USER_THUMB) : 0;
		result->nr++;
	}

	qsort(result->symbols, result->nr, sizeof(*result->symbols), compare);
	return 0;
}

/* @fd stays the caller's. Returns a negative error number after a message. */
int user_elf__read(struct user_elf *result, int fd, const char *path)
{
	static const Dwfl_Callbacks callbacks = { .find_debuginfo = dwfl_standard_find_debuginfo };
	Dwfl *dwfl = dwfl_begin(&callbacks);
	int copy = fcntl(fd, F_DUPFD_CLOEXEC, 0);
	Dwfl_Module *module = dwfl ? dwfl_report_elf(dwfl, path, path, copy, 0, true) : NULL;
	GElf_Addr bias;
	Elf *elf = module ? dwfl_module_getelf(module, &bias) : NULL;
	int ret = elf ? read_symbols(result, module, elf, bias) : -EINVAL;

	if (ret)
		pr_err("failed to read the symbols of %s: %s\n", path,
		       elf ? "not enough memory" : dwfl_errmsg(-1));
	if (!module)
		close(copy);

	dwfl_end(dwfl);
	return ret;
}

void user_elf__exit(struct user_elf *elf)
{
	while (elf->nr)
		free(elf->symbols[--elf->nr].name);

	free(elf->symbols);
	*elf = (struct user_elf){};
}
