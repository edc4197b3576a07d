/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_LAYOUT_H
#define __PERF_BPF_OBJECT_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/types.h>

struct btf;

/*
 * Returns a copy of @btf, which is of the object at @path, with the layout that its
 * records have on the running kernel. Their types are the @nr in @types, and if
 * @tagged those whose ID a program takes. Returns NULL after saying what is wrong.
 */
struct btf *btf__new_as_relocated(const struct btf *btf, const char *path, const u32 *types,
				  size_t nr, bool tagged);

#endif /* __PERF_BPF_OBJECT_LAYOUT_H */
