/* SPDX-License-Identifier: GPL-2.0 */
#ifndef __PERF_BPF_OUTPUT_H
#define __PERF_BPF_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

#include "btf-print.h"

struct perf_env;
struct perf_sample;
struct perf_session;

/*
 * In the config1 of a bpf-output event whose samples perf made: the last byte of
 * the raw data says how many bytes at its end, from 1 to 8, are padding.
 */
#define BPF_OUTPUT_COUNTS_PADDING 1

/* What a BPF program sent in one bpf-output sample. */
struct bpf_output_record {
	/* Its shape is NULL if the record has no type, or was not decoded. */
	struct btf_value	value;
	const char		*type_name;
	/* The record itself said what type it is. */
	bool			tagged;
	/* Bytes that are neither part of the type nor padding. */
	u32			extra;
	/* Why it was not decoded; empty if it was, or has no type. */
	char			error[512];
};

/* Where the padding is counted, this also takes it off the raw data of @sample. */
void bpf_output_record__decode(struct bpf_output_record *record, struct perf_sample *sample,
			       struct perf_env *env);
/* Its fields, or the error. */
void bpf_output_record__fprintf(const struct bpf_output_record *record, FILE *fp);

/* Sum up what was lost or not decoded. Returns an error if the types were refused. */
int perf_session__warn_about_bpf_output(struct perf_session *session);

#endif /* __PERF_BPF_OUTPUT_H */
