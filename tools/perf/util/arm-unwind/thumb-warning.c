// SPDX-License-Identifier: GPL-2.0
/* Say why a sample in Thumb code has no callers in a call graph from frame pointers. */
#include "arm-unwind.h"

#include <elf.h>
#include <linux/perf_event.h>

#include "file.h"
#include "util/callchain.h"
#include "util/debug.h"
#include "util/dso.h"
#include "util/event.h"
#include "util/map.h"
#include "util/maps.h"
#include "util/thread.h"

void arm_unwind__check_fp_chain(struct thread *thread, const struct ip_callchain *chain)
{
	static bool warned;
	struct arm_file *file;
	struct map *map;
	u32 pc, addr;

	if (warned || !chain || chain->nr < 2 || chain->ips[chain->nr - 2] != PERF_CONTEXT_USER ||
	    thread__e_machine(thread, NULL, NULL) != EM_ARM)
		return;

	pc = chain->ips[chain->nr - 1];
	map = maps__find(thread__maps(thread), pc);
	file = map ? arm_file__of_map(map, thread, pc, &addr) : NULL;
	if (file && arm_file__is_thumb(file, addr)) {
		warned = true;
		ui__warning("%s has Thumb code, in which frame pointers give no callers.\n"
			    "Record with --call-graph dwarf instead.\n",
			    dso__long_name(map__dso(map)));
	}
	map__put(map);
}
