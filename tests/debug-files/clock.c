// SPDX-License-Identifier: GPL-2.0
/* Take a page fault in the vDSO, called from ask(), and then one in after(). */
#include <sys/mman.h>
#include <time.h>

#define STRIDE (64 << 10)

int ask(void *fresh)
{
	return clock_gettime(CLOCK_MONOTONIC_COARSE, fresh) + 1;
}

void after(char *fresh)
{
	*fresh = 1;
}

int main(void)
{
	char *fresh = mmap(NULL, 2 * STRIDE, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	ask(fresh);
	after(fresh + STRIDE);
	return 0;
}
