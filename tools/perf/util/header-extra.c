// SPDX-License-Identifier: GPL-2.0
/* Finding the features that are not in a file's bitmap. See perf.data-file-format.txt. */
#include "header-extra.h"

#include <string.h>
#include <internal/lib.h>
#include <linux/kernel.h>

#include "memswap.h"

/* Ordinary features that are really extra ones, if they start with that magic number. */
static const struct alias {
	int feat, extra;
	const char *magic;
} aliases[] = {
	{ 35, HEADER_LOAD_SEGMENTS,	"LSEG" },
	{ 36, HEADER_BPF_OUTPUT,	"BPFO" },
};

#define MAGIC_SIZE 4

/* The feature that is meant by one with the number @feat and these contents. */
int header_feat__resolve(int feat, const void *data, size_t size)
{
	for (const struct alias *a = aliases; a < aliases + ARRAY_SIZE(aliases); a++) {
		if (feat == a->feat && size >= MAGIC_SIZE && !memcmp(data, a->magic, MAGIC_SIZE))
			return a->extra;
	}
	return feat;
}

/* Read @size bytes of the table of features, from where the entry for @feat would be. */
static bool read_table(const struct perf_header *header, int fd, int feat, void *buf, size_t size)
{
	u64 skip = bitmap_weight(header->adds_features, feat) * sizeof(struct perf_file_section);

	if (preadn(fd, buf, size, header->feat_offset + skip) != (ssize_t)size)
		return false;

	if (header->needs_swap)
		mem_bswap_64(buf, size);
	return true;
}

static void find_alias(struct perf_header *header, int fd, const struct alias *alias)
{
	struct perf_file_section sec;
	char magic[MAGIC_SIZE];

	if (!perf_header__has_feat(header, alias->feat) ||
	    !read_table(header, fd, alias->feat, &sec, sizeof(sec)) || sec.size < sizeof(magic))
		return;

	/* Claim one that the file ends before, so that this is reported. */
	if (preadn(fd, magic, sizeof(magic), sec.offset) != sizeof(magic) ||
	    !memcmp(magic, alias->magic, sizeof(magic)))
		header->extras[alias->extra - HEADER_FIRST_EXTRA] = sec;
}

/* Fill in header->extras. The bitmap must still be the one that the file has. */
void perf_header__find_extras(struct perf_header *header, int fd)
{
	struct perf_extra_table table;

	if (read_table(header, fd, HEADER_FEAT_BITS, &table, sizeof(table)) &&
	    table.magic == PERF_EXTRA_MAGIC)
		memcpy(header->extras, table.sections, sizeof(header->extras));

	for (size_t i = 0; i < ARRAY_SIZE(aliases); i++)
		find_alias(header, fd, &aliases[i]);
}
