/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_MACHINE_ORIGIN_H
#define __PERF_MACHINE_ORIGIN_H

#include <stdbool.h>

struct dso;
struct machine;
struct map;

bool machine__is_recorded(struct machine *machine);
bool machine__ran_this_kernel(struct machine *machine);
bool machine__kallsyms_fit_module(struct machine *machine, const char *kallsyms,
				  struct map *module);
bool machine__is_this_one(struct machine *machine);
bool dso__was_mapped_here(struct dso *dso);

#endif /* __PERF_MACHINE_ORIGIN_H */
