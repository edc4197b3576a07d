// SPDX-License-Identifier: GPL-2.0
/*
 * Make an lseek() that fails, with PowerPC's summary overflow bit set.
 */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

int main(void)
{
	int fd = open("/tmp/overflowed", O_RDWR | O_CREAT, 0600);

#ifdef __powerpc__
	asm volatile("mtxer %0" : : "r" (0x80000000UL) : "xer", "memory");
#endif
	return lseek(fd, -1, SEEK_SET) != -1 || errno != EINVAL;
}
