/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_FTRACE_USER_ELF_H
#define __PERF_FTRACE_USER_ELF_H

#include <stdbool.h>
#include <stddef.h>
#include <linux/types.h>

struct user_symbol {
	/* With no version. */
	char			*name;
	u64			start;
	u64			size;
	/* Where in the file its probe goes. Bit 0 says Thumb, as the kernel wants it. */
	u64			offset;
	/* It is the resolver of a GNU indirect function, and not the function. */
	bool			indirect;
};

/* The functions of a program or a shared library. */
struct user_elf {
	/* By their start, so that the names of one function are together. */
	struct user_symbol	*symbols;
	size_t			nr;
	/* Where a program starts. It is zero in a library. */
	u64			entry;
	/* A bit for each enum user_habit that it shows. */
	unsigned int		habits;
};

bool user_elf__is_native(int fd);
char *user_elf__run_path(int fd);
int user_elf__read(struct user_elf *elf, int fd, const char *path);
void user_elf__exit(struct user_elf *elf);

#endif /* __PERF_FTRACE_USER_ELF_H */
