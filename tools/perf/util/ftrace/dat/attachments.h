/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_DAT_ATTACHMENTS_H
#define __PERF_FTRACE_DAT_ATTACHMENTS_H

#include "ftrace/dat/format.h"

/* The header's symbols are given as though they were an attachment of this name. */
#define DAT_KALLSYMS	"kallsyms"

/* @data is terminated, and is the function's to free(). It returns zero to have the next. */
typedef int (*dat_attachment_fn)(void *arg, const char *name, char *data, size_t size);

int dat_attachments__read(int fd, dat_attachment_fn fn, void *arg);

#endif /* __PERF_FTRACE_DAT_ATTACHMENTS_H */
