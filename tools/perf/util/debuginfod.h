/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_DEBUGINFOD_H
#define __PERF_DEBUGINFOD_H

struct option;

#define OPT_DEBUGINFOD()							\
	OPT_CALLBACK_OPTARG(0, "debuginfod", NULL, NULL, "urls",		\
			    "Fetch missing files from these servers, or those in DEBUGINFOD_URLS", \
			    perf_debuginfod__parse_option)

int perf_debuginfod__parse_option(const struct option *opt, const char *urls, int unset);
int perf_debuginfod__config(const char *urls);
void perf_debuginfod__init(void);
void perf_debuginfod__restore_env(void);
void perf_debuginfod__suggest(const char *name);

#endif /* __PERF_DEBUGINFOD_H */
