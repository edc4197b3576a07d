// SPDX-License-Identifier: GPL-2.0
/* Fetch a DSO's files from the servers that perf_debuginfod_setup() allowed. */
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <linux/compiler.h>
#include <linux/string.h>

#include "debug.h"
#include "dso.h"

#ifdef HAVE_DEBUGINFOD_SUPPORT
#include <elfutils/debuginfod.h>

/* Returns 0 with the path of the client's cached copy in @filename. */
int dso__fetch(const struct dso *dso, bool debug_file, char *filename, size_t size)
{
	const char *urls = getenv(DEBUGINFOD_URLS_ENV_VAR);
	const struct build_id *bid = dso__bid(dso);
	const char *known = debug_file ? dso__symsrc_filename(dso) : dso__runtime_filename(dso);
	static bool given_up;
	debuginfod_client *client;
	char *path;
	int fd;

	/* The file is opened again for its data. */
	if (dso__loaded(dso) && known) {
		strlcpy(filename, known, size);
		return 0;
	}

	if (given_up || !urls || !*urls || !dso__has_build_id(dso))
		return -1;

	client = debuginfod_begin();
	if (!client)
		return -1;

	if (debug_file)
		fd = debuginfod_find_debuginfo(client, bid->data, bid->size, &path);
	else
		fd = debuginfod_find_executable(client, bid->data, bid->size, &path);
	debuginfod_end(client);

	if (fd >= 0) {
		close(fd);
		strlcpy(filename, path, size);
		free(path);
		return 0;
	}

	/* Each try can take a minute and a half. */
	if (fd != -ENOENT) {
		errno = -fd;
		pr_warning("Not asking debuginfod at %s again: %m\n", urls);
		given_up = true;
	}

	return -1;
}
#else
int dso__fetch(const struct dso *dso __maybe_unused, bool debug_file __maybe_unused,
	       char *filename __maybe_unused, size_t size __maybe_unused)
{
	return -1;
}
#endif
