/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_POWERPC_FUNCTION_ENTRY_H
#define _ASM_POWERPC_FUNCTION_ENTRY_H

unsigned long ppc_local_entry(unsigned long func, unsigned long size);
unsigned long ppc_ftrace_site(unsigned long func, unsigned long size);
unsigned long ppc_global_entry(unsigned long entry);

#endif /* _ASM_POWERPC_FUNCTION_ENTRY_H */
