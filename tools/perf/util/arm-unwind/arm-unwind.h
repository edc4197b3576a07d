/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_ARM_UNWIND_H
#define __PERF_ARM_UNWIND_H

#include "util/unwind.h"

struct dso;
struct ip_callchain;

#ifdef HAVE_LIBDW_SUPPORT
int arm_unwind__get_entries(unwind_entry_cb_t cb, void *arg, struct thread *thread,
			    struct perf_sample *sample, int max_stack);
void arm_unwind__check_fp_chain(struct thread *thread, const struct ip_callchain *chain);
void dso__free_arm_file(struct dso *dso);
#else
static inline int arm_unwind__get_entries(unwind_entry_cb_t cb __maybe_unused,
					  void *arg __maybe_unused,
					  struct thread *thread __maybe_unused,
					  struct perf_sample *sample __maybe_unused,
					  int max_stack __maybe_unused)
{
	return 0;
}

static inline void arm_unwind__check_fp_chain(struct thread *thread __maybe_unused,
					      const struct ip_callchain *chain __maybe_unused)
{
}

static inline void dso__free_arm_file(struct dso *dso __maybe_unused) {}
#endif

#endif /* __PERF_ARM_UNWIND_H */
