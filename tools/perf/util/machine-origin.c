// SPDX-License-Identifier: GPL-2.0
/* Whether what this machine has is what a recording was made with. */
#include "machine-origin.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/utsname.h>
#include <linux/kernel.h>

#include "build-id.h"
#include "data.h"
#include "dso.h"
#include "env.h"
#include "event.h"
#include "machine.h"
#include "map.h"
#include "saved-segments.h"
#include "session.h"
#include "symbol.h"
#include "vdso.h"

/* As opposed to being watched, or recorded, as it runs. */
bool machine__is_recorded(struct machine *machine)
{
	struct perf_session *session;

	session = machine->machines ? machines__session(machine->machines) : NULL;
	return session && session->data && perf_data__is_read(session->data);
}

static bool is_same(const char *recorded, const char *ours)
{
	return recorded && !strcmp(recorded, ours);
}

static bool has_our_uname(const struct perf_env *env)
{
	struct utsname uts;

	return env && !uname(&uts) && is_same(env->hostname, uts.nodename) &&
	       is_same(env->os_release, uts.release) && is_same(env->arch, uts.machine);
}

/* Returns true if either address is hidden. */
static bool is_at_our_address(struct map *kernel)
{
	const struct ref_reloc_sym *ref = map__kmap(kernel)->ref_reloc_sym;
	u64 addr;

	if (!ref || symbol__restricted_filename("/proc/kallsyms", "/proc/kallsyms"))
		return true;

	return !kallsyms__get_function_start("/proc/kallsyms", ref->name, &addr) &&
	       addr == ref->addr;
}

/*
 * The kernel's build ID decides. If there is none to compare, all else that is
 * known has to agree.
 */
bool machine__ran_this_kernel(struct machine *machine)
{
	struct map *kernel = machine__kernel_map(machine);
	struct build_id running = { .size = 0, };

	if (!machine__is_recorded(machine))
		return true;

	if (!machine__is_host(machine))
		return false;

	if (kernel && dso__has_build_id(map__dso(kernel)) &&
	    !sysfs__read_build_id("/sys/kernel/notes", &running))
		return dso__build_id_equal(map__dso(kernel), &running);

	return has_our_uname(machine->env) && (!kernel || is_at_our_address(kernel));
}

static int is_module_cb(void *map, const char *name, u64 start, u64 size)
{
	return !strcmp(name, dso__short_name(map__dso(map))) &&
	       arch__fix_module_text_start(&start, &size, name) >= 0 && start == map__start(map);
}

static bool module_is_running(struct map *module)
{
	const struct dso *dso = map__dso(module);
	const char *name = dso__short_name(dso);
	struct build_id running = { .size = 0, };
	char notes[PATH_MAX];

	if (modules__parse("/proc/modules", module, is_module_cb) <= 0)
		return false;

	/* The name is in brackets. */
	snprintf(notes, sizeof(notes), "/sys/module/%.*s/notes/.note.gnu.build-id",
		 (int)strlen(name) - 2, name + 1);

	return !dso__has_build_id(dso) ||
	       (!sysfs__read_build_id(notes, &running) && dso__build_id_equal(dso, &running));
}

/*
 * The right kernel's @kallsyms can still list another build of a module, or the
 * same one at another address. A file that the user gave is taken on trust.
 */
bool machine__kallsyms_fit_module(struct machine *machine, const char *kallsyms,
				  struct map *module)
{
	char sbuild_id[SBUILD_ID_SIZE], cached[PATH_MAX];

	if (!machine__is_recorded(machine) || !machine__is_host(machine))
		return true;

	if (!strcmp(kallsyms, "/proc/kallsyms"))
		return module_is_running(module);

	/* The cache has one copy for each kernel, from whichever boot came first. */
	build_id__snprintf(dso__bid(map__dso(machine__kernel_map(machine))), sbuild_id,
			   sizeof(sbuild_id));
	return !build_id_cache__kallsyms_path(sbuild_id, cached, sizeof(cached)) ||
	       strcmp(kallsyms, cached);
}

bool machine__is_this_one(struct machine *machine)
{
	/* Not every command reads the header of a pipe. */
	return !machine__is_recorded(machine) || !machine->env || !machine->env->hostname ||
	       has_our_uname(machine->env);
}

bool dso__was_mapped_here(struct dso *dso)
{
	return !dso__dsos(dso) ||
	       machine__is_this_one(container_of(dso__dsos(dso), struct machine, dsos));
}

/*
 * Whether a file here may be taken for @dso because it has the same path. That is
 * all there is to go by if the recording has neither its build ID nor its segments.
 */
bool dso__can_go_by_path(struct dso *dso)
{
	return symbol_conf.symfs_given || dso__is_vdso(dso) || dso__was_mapped_here(dso);
}

/* For those who open @dso's file without loading its symbols, which would check it. */
bool dso__is_file(struct dso *dso, const char *path)
{
	const struct saved_file *saved = dso__saved_file(dso);
	struct build_id bid = { .size = 0, };

	if (!dso__has_build_id(dso) && !(saved && saved->elf.bid.size))
		return dso__can_go_by_path(dso);

	if (filename__read_build_id(path, &bid) <= 0)
		return false;

	if (dso__has_build_id(dso))
		return dso__build_id_equal(dso, &bid);

	return bid.size == saved->elf.bid.size && !memcmp(bid.data, saved->elf.bid.data, bid.size);
}
