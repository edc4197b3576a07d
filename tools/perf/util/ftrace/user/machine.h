/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The machines whose user functions can be traced. On these a call leaves the stack pointer
 * as it is, which model/user.c relies on, and model/funcs.c knows how the kernel takes a trap.
 */
#ifndef __PERF_FTRACE_USER_MACHINE_H
#define __PERF_FTRACE_USER_MACHINE_H

#include <elf.h>

#if defined(__arm__)
#define USER_MACHINE		EM_ARM
#define USER_LINK_REGISTER	"%lr"
#elif defined(__powerpc64__) && _CALL_ELF == 2
#define USER_MACHINE		EM_PPC64
#define USER_LINK_REGISTER	"%link"
#else
#define USER_MACHINE		EM_NONE
#define USER_LINK_REGISTER	""
#endif

#define USER_CLASS		(__SIZEOF_LONG__ == 8 ? ELFCLASS64 : ELFCLASS32)

#define USER_ON_ARM		(USER_MACHINE == EM_ARM)
#define USER_ON_PPC64		(USER_MACHINE == EM_PPC64)

#endif /* __PERF_FTRACE_USER_MACHINE_H */
