/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __TRACE_ARG_WORDS_H
#define __TRACE_ARG_WORDS_H

#include <linux/function_args.h>
#include <linux/types.h>

/* Nothing here or in <linux/function_args.h> is defined without this. */
#define ARGS_SPAN_WORDS	(IS_ENABLED(CONFIG_HAVE_FUNCTION_ARG_WORDS) && \
			 IS_ENABLED(CONFIG_PROBE_EVENTS_BTF_ARGS))

struct trace_seq;

const struct btf_type *btf_find_func_proto_at(unsigned long addr, const char *alias,
					      struct btf **btf_p);
const char *get_syscall_arg_type(const char *name, int n);
bool is_unsigned_syscall_arg(unsigned long func, const struct btf *btf,
			     const struct btf_type *type, int n);
bool print_arg_words(struct trace_seq *s, const struct btf_type *type,
		     const unsigned long *words, unsigned int nr_words);
bool print_result_words(struct trace_seq *s, unsigned long func,
			const unsigned long *words, bool hex);

#endif /* __TRACE_ARG_WORDS_H */
