// SPDX-License-Identifier: GPL-2.0
/* A record whose members are _Atomic in every way. */
#include "common.h"

typedef _Atomic long atomic_long;
typedef void *address;

enum state { IDLE, BUSY };

struct pair {
	short low : 4, high : 12;
};

struct members {
	_Atomic int			count;
	_Atomic __u64			total;
	atomic_long			named;
	_Atomic short			grid[2][2];
	const _Atomic enum state	state;
	_Atomic address			pointer;
	_Atomic bool			flag;
	struct {
		_Atomic __u8		inner;
	};
	_Atomic struct pair		pair;
};

MAP_OF(struct members, members);

/* clang 19 cannot compile an atomic store for BPF. */
struct {
	int		count;
	__u64		total;
	long		named;
	short		grid[2][2];
	enum state	state;
	long		pointer;
	bool		flag;
	__u8		inner;
	struct pair	pair;
} plain = { -1, 1ULL << 32, -3, { { 1, 2 }, { 3, 4 } }, BUSY, 16, true, 200, { -2, 5 } };

_Atomic int unused_global;

ON_MARK int on_mark(void *ctx)
{
	send(ctx, &members, &plain, sizeof(struct members));
	return 1;
}
