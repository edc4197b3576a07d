// SPDX-License-Identifier: GPL-2.0
/*
 * The last entry of a call chain that was cut short. It is a symbol in a DSO of
 * its own, so every tool shows it, sorts by it and adds it up like a function.
 */
#include "unwind-marker.h"

#include <elf.h>
#include <pthread.h>

#include "dso.h"
#include "map.h"
#include "symbol.h"
#include "thread.h"
#include "unwind.h"

static const char * const names[NR_UNWIND_MARKERS] = {
	[UNWIND_MARKER_STUCK]		= "[cannot-unwind]",
	[UNWIND_MARKER_DUMP_ENDS]	= "[stack-dump-ends]",
};

static struct symbol *symbols[NR_UNWIND_MARKERS];
static struct map *marker_map;

static void create_markers(void)
{
	struct dso *dso = dso__new("[unwinder]");

	if (!dso)
		return;

	/* Some tools take an address of 0 for the end of a chain. */
	for (int i = 0; i < NR_UNWIND_MARKERS; i++) {
		symbols[i] = symbol__new(i + 1, 1, STB_GLOBAL, STT_FUNC, names[i]);
		if (symbols[i])
			symbols__insert(dso__symbols(dso), symbols[i]);
	}

	/* There is no file to look for, or for perf inject to write an event about. */
	dso__set_loaded(dso);
	dso__set_no_data(dso);
	dso__set_has_srcline(dso, false);
	dso__set_hit(dso);

	marker_map = map__new2(0, dso);
	if (marker_map) {
		map__set_end(marker_map, NR_UNWIND_MARKERS + 1);
		map__set_hit(marker_map);
	}
	dso__put(dso);
}

/* Returns false if there is no memory. */
bool unwind_marker__fill(struct unwind_entry *entry, struct thread *thread,
			 enum unwind_marker marker)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, create_markers);
	if (!marker_map || !symbols[marker])
		return false;

	entry->ip = symbols[marker]->start;
	entry->ms = (struct map_symbol){
		.thread = thread__get(thread),
		.map = map__get(marker_map),
		.sym = symbols[marker],
	};
	return true;
}
