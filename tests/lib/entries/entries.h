/* SPDX-License-Identifier: GPL-2.0 */
#ifndef ENTRIES_H
#define ENTRIES_H

/* No two sums of these are equal, so a probe's count shows which calls it missed. */
enum { LOCAL_CALLS = 3, GLOBAL_CALLS = 5, INDIRECT_CALLS = 7 };

int exe_function(int n);
int lib_function(int n);
int lib_interposable(int n);
int lib_ifunc(int n);
void lib_calls(void);

/* In mixed-sets.S. */
int switches_set(int n);
int indexed(const short *table, int index);

#endif
