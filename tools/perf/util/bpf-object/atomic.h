/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OBJECT_ATOMIC_H
#define __PERF_BPF_OBJECT_ATOMIC_H

#include <linux/compiler.h>

struct btf;

/* Give what is _Atomic in @btf its type, as far as the object at @path has it in DWARF. */
#ifdef HAVE_LIBDW_SUPPORT
void btf__restore_atomics(struct btf *btf, const char *path);
#else
static inline void btf__restore_atomics(struct btf *btf __maybe_unused,
					const char *path __maybe_unused)
{
}
#endif

#endif /* __PERF_BPF_OBJECT_ATOMIC_H */
