// SPDX-License-Identifier: GPL-2.0
/* Make symbols from the functions in DWARF, for a DSO that has no symbol table. */
#include <dwarf.h>
#include <stdlib.h>
#include <elfutils/libdwfl.h>
#include <linux/kernel.h>

#include "dso.h"
#include "dwarf-aux.h"
#include "libdw.h"
#include "load-segments.h"
#include "symbol.h"

struct function_reader {
	struct dso *dso;
	Elf *elf;
	bool arm;
	int nr;
};

/* The DWARF of a function that the linker discarded remains, at an address such as 0. */
static bool is_in_code(Elf *elf, u64 start, u64 end)
{
	Elf_Scn *scn = NULL;
	GElf_Shdr shdr;

	while ((scn = elf_nextscn(elf, scn)) && gelf_getshdr(scn, &shdr)) {
		if ((shdr.sh_flags & SHF_EXECINSTR) && start >= shdr.sh_addr && start < end &&
		    end - shdr.sh_addr <= shdr.sh_size)
			return true;
	}

	return false;
}

/* A function can be in several pieces, each of which gets its name. */
static int add_function(Dwarf_Die *die, void *arg)
{
	u8 binding = dwarf_hasattr_integrate(die, DW_AT_external) ? STB_GLOBAL : STB_LOCAL;
	const char *name = die_get_linkage_name(die) ?: dwarf_diename(die);
	struct function_reader *reader = arg;
	struct dso *dso = reader->dso;
	Dwarf_Addr base, low, high;
	ptrdiff_t next = 0;

	while (name && (next = dwarf_ranges(die, next, &base, &low, &high)) > 0) {
		/* An assembler leaves the Thumb bit in. */
		u64 start = reader->arm ? low & ~1ULL : low, size = high - low;
		struct symbol *sym;
		char *demangled;

		if (!is_in_code(reader->elf, start, start + size) ||
		    !load_segments__place_symbol(dso__segments(dso), &start, &size))
			continue;

		/* A symbol of no size in .dynsym has been stretched as far as the next one. */
		sym = dso__find_symbol_nocache(dso, start);
		if (sym)
			sym->end = sym->start < start ? start : min(sym->end, start + size);

		demangled = dso__demangle_sym(dso, /*kmodule=*/0, name);
		sym = symbol__new(start, size, binding, STT_FUNC, demangled ?: name);
		free(demangled);
		if (!sym)
			return DWARF_CB_ABORT;

		__symbols__insert(dso__symbols(dso), sym);
		reader->nr++;
	}

	return DWARF_CB_OK;
}

/* Returns how many were added. The caller holds @dso's lock. */
int libdw__load_symbols(struct dso *dso)
{
	struct function_reader reader = { .dso = dso };
	Dwfl *dwfl = dso__segments(dso) ? dso__libdw_dwfl(dso) : NULL;
	Dwarf_Die *cu = NULL;
	Dwarf_Addr bias;
	GElf_Ehdr ehdr;

	while (dwfl && (cu = dwfl_nextcu(dwfl, cu, &bias))) {
		reader.elf = dwarf_getelf(dwarf_cu_getdwarf(cu->cu));
		reader.arm = gelf_getehdr(reader.elf, &ehdr) && ehdr.e_machine == EM_ARM;
		dwarf_getfuncs(cu, add_function, &reader, 0);
	}

	symbols__fixup_duplicate(dso__symbols(dso));
	return reader.nr;
}
