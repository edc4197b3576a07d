// SPDX-License-Identifier: GPL-2.0
/*
 * With mixed-sets.S, a Thumb program that has some A32 code, data among its
 * instructions, and SDT markers. Each function is called three times, and the
 * program fails if a result is wrong. The tests probe thumb_wide() at its line 4.
 */
#include <stdlib.h>
#include <unistd.h>

#define _SDT_HAS_SEMAPHORES 1
#include "sdt.h"

#include "entries.h"

#define opaque __attribute__((noinline, used))
#define a32 __attribute__((target("arm")))
#define semaphore __attribute__((section(".probes"))) unsigned short

semaphore mixed_values_semaphore;
semaphore mixed_both_semaphore;
semaphore mixed_guarded_semaphore;

struct record {
	int first;
	short second;
};

int total, one = 1;

static inline void inlined(int amount)
{
	total += amount;
}

opaque long long thumb_wide(int before, long long wide)
{
	int stacked = before + 6;

	asm volatile("" : "+m"(stacked));
	inlined(before);
	return wide + stacked;
}

/* No symbol is left for these two when the program is stripped. */
static opaque void thumb_hidden(int n, long long wide, const struct record *record)
{
	STAP_PROBE5(mixed, values, n, wide, record->second, -7, -5000000000LL);
	STAP_PROBE1(mixed, both, n);
	if (mixed_guarded_semaphore)
		STAP_PROBE(mixed, guarded);
}

static opaque a32 void a32_hidden(int n)
{
	STAP_PROBE1(mixed, both, n);
}

opaque a32 int a32_function(int n)
{
	inlined(n);
	return n + 1;
}

/* GNU ld gives the PLT stub that this branches to a Thumb entry, which moves the later ones. */
opaque pid_t tail_call(void)
{
	return getppid();
}

static opaque pid_t (*resolver(void))(void)
{
	return tail_call;
}

pid_t indirect(void) __attribute__((ifunc("resolver")));

int main(void)
{
	static const short table[] = { 10, -20, 30 };
	struct record record = { one, -3 * one };

	for (int i = 0; i < 3; i++) {
		if (thumb_wide(one, 0x123456789LL * one) != 0x123456790LL ||
		    a32_function(2 * one) != 3 || switches_set(one) != 0x12345779 ||
		    indexed(table, one) != -20 || indirect() < 0)
			abort();
		thumb_hidden(4 * one, 0x123456789LL * one, &record);
		a32_hidden(5 * one);
	}

	/* These are called 1, 2 and 4 times. */
	return getuid() + getgid() + getgid() + getegid() + getegid() + getegid() + getegid() == 1;
}
