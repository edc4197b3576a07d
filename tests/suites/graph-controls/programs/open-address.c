// SPDX-License-Identifier: GPL-2.0
/*
 * open-address UID ADDRESS: as that user, give open() a kernel address for its path.
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	if (argc != 3 || setuid(atoi(argv[1])))
		errx(1, "usage, as root: open-address UID ADDRESS");

	if (open((char *)strtoul(argv[2], NULL, 16), O_RDONLY) >= 0 || errno != EFAULT)
		errx(1, "open() did not fail with EFAULT");

	return 0;
}
