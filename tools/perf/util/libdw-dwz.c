// SPDX-License-Identifier: GPL-2.0
/* Find the file that dwz has moved the common parts of several debug files to. */
#include <fcntl.h>
#include <limits.h>
#include <string.h>
#include <elfutils/libdwelf.h>
#include <elfutils/libdwfl.h>

#include "build-id.h"
#include "debuginfod.h"
#include "libdw.h"
#include "symbol.h"

static int open_if_build_id(const char *path, const void *id, size_t size, char **opened)
{
	struct build_id bid = { .size = 0, };
	int fd;

	if (filename__read_build_id(path, &bid) <= 0 || bid.size != size ||
	    memcmp(bid.data, id, size))
		return -1;

	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd >= 0)
		*opened = strdup(path);

	return fd;
}

/* dwz moves what debug files share to one more, which they name by an absolute path. */
static int find_shared_debuginfo(Dwfl_Module *mod, char **opened)
{
	char path[PATH_MAX];
	const char *name;
	Dwarf_Addr bias;
	const void *id;
	ssize_t size;

	size = dwelf_dwarf_gnu_debugaltlink(dwfl_module_getdwarf(mod, &bias), &name, &id);
	if (size <= 0)
		return -1;

	symbol__join_symfs(path, name);
	return open_if_build_id(path, id, size, opened);
}

/* As dwfl_standard_find_debuginfo(), but that does not know of --symfs. */
int libdw__find_debuginfo(Dwfl_Module *mod, void **userdata, const char *modname,
			  uint64_t base, const char *file_name, const char *debuglink,
			  uint32_t crc, char **debuginfo_file_name)
{
	Dwarf_Addr dwarf_bias;
	int fd = -1;

	/* libdw asks for the shared file after it has the module's own. */
	dwfl_module_info(mod, NULL, NULL, NULL, &dwarf_bias, NULL, NULL, NULL);
	if (dwarf_bias != (Dwarf_Addr)-1 && *symbol_conf.symfs)
		fd = find_shared_debuginfo(mod, debuginfo_file_name);
	if (fd >= 0)
		return fd;

	fd = dwfl_standard_find_debuginfo(mod, userdata, modname, base, file_name, debuglink,
					  crc, debuginfo_file_name);
	if (fd < 0 && dwarf_bias == (Dwarf_Addr)-1)
		perf_debuginfod__suggest(modname);

	return fd;
}
