// SPDX-License-Identifier: GPL-2.0
/*
 * count OBJECT KIND[%return] [FILE:]FUNCTION[+OFFSET] COMMAND...
 *
 * Attach count.bpf.o through libbpf, run the command, and print the number of
 * hits and the last one's cookie and bpf_get_func_ip(). With stack.bpf.o, its
 * stack trace follows, an address to a line.
 *
 * For a uprobe, FUNCTION can be a file offset, and for uprobe-multi a list with
 * commas. For usdt it is PROVIDER/NAME.
 */
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <bpf/libbpf.h>

#include "count.h"

static const __u64 cookie = 1234;
static const char *file, *function;
static size_t offset;
static bool retprobe;

static struct bpf_link *kprobe(struct bpf_program *prog)
{
	LIBBPF_OPTS(bpf_kprobe_opts, opts, .retprobe = retprobe, .offset = offset,
		    .bpf_cookie = cookie);

	return bpf_program__attach_kprobe_opts(prog, function, &opts);
}

/* By name, or by address if that is what FUNCTION is. */
static struct bpf_link *kprobe_multi(struct bpf_program *prog)
{
	LIBBPF_OPTS(bpf_kprobe_multi_opts, opts, .retprobe = retprobe, .cnt = 1,
		    .cookies = &cookie);
	unsigned long address = strtoul(function, NULL, 0);

	if (address)
		opts.addrs = &address;
	else
		opts.syms = &function;

	return bpf_program__attach_kprobe_multi_opts(prog, NULL, &opts);
}

static struct bpf_link *uprobe(struct bpf_program *prog)
{
	LIBBPF_OPTS(bpf_uprobe_opts, opts, .retprobe = retprobe, .func_name = function,
		    .bpf_cookie = cookie);

	if (strtoul(function, NULL, 0)) {
		offset = strtoul(function, NULL, 0);
		opts.func_name = NULL;
	}

	return bpf_program__attach_uprobe_opts(prog, -1, file, offset, &opts);
}

/* A place's cookie has its index in the high word. */
static struct bpf_link *uprobe_multi(struct bpf_program *prog)
{
	unsigned long offsets[4];
	const char *names[4];
	__u64 cookies[4];

	LIBBPF_OPTS(bpf_uprobe_multi_opts, opts, .retprobe = retprobe, .cookies = cookies);

	for (char *list = strdup(function); list && opts.cnt < 4; opts.cnt++) {
		names[opts.cnt] = strsep(&list, ",");
		offsets[opts.cnt] = strtoul(names[opts.cnt], NULL, 0);
		cookies[opts.cnt] = (__u64)opts.cnt << 32 | cookie;
	}

	if (offsets[0])
		opts.offsets = offsets;
	else
		opts.syms = names;

	return bpf_program__attach_uprobe_multi(prog, -1, file, NULL, &opts);
}

static struct bpf_link *uprobe_pattern(struct bpf_program *prog)
{
	LIBBPF_OPTS(bpf_uprobe_multi_opts, opts, .retprobe = retprobe);

	return bpf_program__attach_uprobe_multi(prog, -1, file, function, &opts);
}

static struct bpf_link *usdt(struct bpf_program *prog)
{
	LIBBPF_OPTS(bpf_usdt_opts, opts, .usdt_cookie = cookie);
	char *name = strdup(function), *provider = strsep(&name, "/");

	return bpf_program__attach_usdt(prog, -1, file, provider, name, &opts);
}

static struct bpf_link *trampoline(struct bpf_program *prog)
{
	LIBBPF_OPTS(bpf_trace_opts, opts, .cookie = cookie);

	return bpf_program__attach_trace_opts(prog, &opts);
}

static const struct kind {
	const char *name;
	struct bpf_link *(*attach)(struct bpf_program *prog);
	enum bpf_attach_type type;
} kinds[] = {
	{ "kprobe", kprobe, 0 },
	{ "kprobe-multi", kprobe_multi, BPF_TRACE_KPROBE_MULTI },
	{ "uprobe", uprobe, 0 },
	{ "uprobe-multi", uprobe_multi, BPF_TRACE_UPROBE_MULTI },
	{ "uprobe-pattern", uprobe_pattern, BPF_TRACE_UPROBE_MULTI },
	{ "usdt", usdt, 0 },
	{ "fentry", trampoline, BPF_TRACE_FENTRY },
	{ "fexit", trampoline, BPF_TRACE_FEXIT },
	{}
};

static const struct kind *parse(char *name, char *place)
{
	const struct kind *kind;

	retprobe = strchr(name, '%');
	name = strsep(&name, "%");
	if (strchr(place, ':'))
		file = strsep(&place, ":");
	function = strsep(&place, "+");
	offset = place ? atoi(place) : 0;

	for (kind = kinds; kind->name; kind++) {
		if (!strcmp(kind->name, name))
			return kind;
	}
	errx(2, "no kind of probe is called '%s'", name);
}

static void run(char **command)
{
	int status;

	if (!fork()) {
		execvp(command[0], command);
		err(127, "%s", command[0]);
	}
	if (wait(&status) < 0 || status)
		errx(1, "%s failed", command[0]);
}

int main(int argc, char **argv)
{
	const struct kind *kind;
	struct bpf_program *prog;
	struct bpf_object *obj;
	struct count count;
	__u32 key = 0;

	if (argc < 5)
		errx(2, "too few arguments");
	kind = parse(argv[2], argv[3]);

	obj = bpf_object__open(argv[1]);
	if (!obj)
		err(1, "open");
	prog = bpf_object__next_program(obj, NULL);
	bpf_program__set_expected_attach_type(prog, kind->type);
	if (kind->attach == trampoline) {
		bpf_program__set_type(prog, BPF_PROG_TYPE_TRACING);
		if (bpf_program__set_attach_target(prog, 0, function))
			err(1, "%s", function);
	}
	if (bpf_object__load(obj))
		err(1, "load");
	if (!kind->attach(prog))
		err(1, "attach");

	run(argv + 4);

	if (bpf_map__lookup_elem(bpf_object__find_map_by_name(obj, ".bss"), &key, sizeof(key),
				 &count, sizeof(count), 0))
		err(1, "read the count");
	printf("%llu %llu %llx\n", (unsigned long long)count.hits,
	       (unsigned long long)count.cookie, (unsigned long long)count.function);
	for (int i = 0; i < count.depth; i++)
		printf("%0*llx\n", (int)sizeof(long) * 2, (unsigned long long)count.stack[i]);
	return 0;
}
