// SPDX-License-Identifier: GPL-2.0
/*
 * A buffer on the stack of which the code shows only the end, and which must outlast a
 * call that sends a record. With CALLS that call is in another function, and with
 * TAIL_CALL that function has a tail call too.
 */
#include "common.h"

struct text {
	char letters[64];
};

MAP_OF(struct text, texts);
int length = 63;

#ifdef TAIL_CALL
struct {
	__uint(type, BPF_MAP_TYPE_PROG_ARRAY);
	__uint(max_entries, 1);
	__type(key, int);
	__type(value, int);
} programs SEC(".maps");
#endif

#ifdef CALLS
static __noinline int twice(void *ctx, const char *letters)
#else
static __always_inline int twice(void *ctx, const char *letters)
#endif
{
	send(ctx, &texts, letters, sizeof(struct text));
	send(ctx, &texts, letters, sizeof(struct text));
#ifdef TAIL_CALL
	bpf_tail_call(ctx, &programs, 0);
#endif
	return length != 0;
}

ON_MARK int on_mark(void *ctx)
{
	char buffer[64], *at;

	/* Clang may fold the two offsets into one like this, and here it has no choice. */
	asm volatile("%0 = r10; %0 += -1" : "=r"(at), "=m"(buffer));
	*at = 0;
	for (int i = 0; i < 63; i++)
		*--at = 'a' + (i & 7);
	return twice(ctx, at);
}
