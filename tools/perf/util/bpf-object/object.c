// SPDX-License-Identifier: GPL-2.0
/* Loads a user's BPF objects and attaches their programs. */
#include "object.h"

#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <bpf/bpf.h>
#include <bpf/btf.h>
#include <bpf/libbpf.h>
#include <linux/string.h>
#include <linux/time64.h>
#include <linux/zalloc.h>

#include "../bpf-object.h"
#include "../debug.h"
#include "../evlist.h"
#include "../evsel.h"
#include "../record.h"
#include "atomic.h"
#include "reader.h"
#include "splice.h"
#include "tasks.h"

/* The kernel keeps the end of a longer log, which has the reason. */
#define VERIFIER_LOG_SIZE	(16 * 1024 * 1024 - 1)

#define for_each_object(object, objects) list_for_each_entry(object, &(objects)->list, node)

int bpf_objects__add(struct bpf_objects *objects, const char *path)
{
	struct object *object = zalloc(sizeof(*object));

	if (!object)
		return -ENOMEM;

	object->path = path;
	list_add_tail(&object->node, &objects->list);
	return 0;
}

__printf(2, 0)
static int print_libbpf_message(enum libbpf_print_level level, const char *fmt, va_list args)
{
	return veprintf(level, verbose, fmt, args);
}

int object__fail(struct object *object, const char *what, const char *name, int err)
{
	char reason[STRERR_BUFSIZE];

	libbpf_strerror(err, reason, sizeof(reason));
	pr_err("%s: cannot %s%s: %s\n", object->path, what, name, reason);
	if (err == -EPERM || err == -EACCES)
		pr_err("Running a BPF object takes root, or CAP_BPF and CAP_PERFMON.\n");
	return err;
}

/* libbpf's own word for an object that needs BTF and has none is ENOENT. */
static bool lacks_btf(const char *path)
{
	struct btf *btf = btf__parse_elf(path, NULL);
	bool lacks = !btf && errno == ENODATA;

	btf__free(btf);
	return lacks;
}

static int object__open(struct object *object)
{
	if (access(object->path, R_OK)) {
		pr_err("%s: %m\n", object->path);
		return -ENOENT;
	}

	object->bpf = bpf_object__open_file(object->path, NULL);
	if (!object->bpf) {
		int err = -errno;

		if (err != -ENOENT || !lacks_btf(object->path))
			return object__fail(object, "open it as a BPF object", "", err);
	}

	if (!object->bpf || !bpf_object__btf(object->bpf)) {
		pr_err("%s: it has no BTF. Compile it with clang -g, and do not strip .BTF.\n",
		       object->path);
		return -ENODATA;
	}

	btf__restore_atomics(bpf_object__btf(object->bpf), object->path);
	return 0;
}

/* @log is written to only for a program that fails, which is the last to be tried. */
static int object__verify(struct object *object, char *log)
{
	struct bpf_program *prog;

	bpf_object__for_each_program(prog, object->bpf)
		bpf_program__set_log_buf(prog, log, VERIFIER_LOG_SIZE);
	return bpf_object__load(object->bpf);
}

/* A log of the programs as they were written is the easier to follow, if they fail too. */
static void object__explain_rejection(struct object *object, const char *log,
				      const struct record_opts *opts)
{
	libbpf_print_fn_t print = libbpf_set_print(NULL);
	char *plain_log = calloc(1, VERIFIER_LOG_SIZE);
	struct object plain = { .path = object->path };
	struct bpf_map *map;

	if (plain_log && !object__open(&plain) && !object__find_outputs(&plain, opts)) {
		bpf_object__for_each_map(map, plain.bpf)
			bpf_map__set_pin_path(map, NULL);
		object__verify(&plain, plain_log);
	}

	if (plain_log && *plain_log)
		pr_err("%s: the verifier rejected a program. Its log:\n%s", object->path,
		       plain_log);
	else if (strstr(log, "GPL-restricted"))
		pr_err("%s: perf can pick out the target's records only if the object's license is compatible with the GPL. -a records every task's.\n",
		       object->path);
	else
		pr_err("%s: the verifier rejected a program with what perf adds to its output calls. Its log:\n%s",
		       object->path, log);

	object__delete_outputs(&plain);
	bpf_object__close(plain.bpf);
	free(plain_log);
	libbpf_set_print(print);
}

static int object__guard_programs(struct object *object)
{
	struct bpf_program *prog;

	bpf_object__for_each_program(prog, object->bpf) {
		int err = bpf_program__autoload(prog) ? bpf_guard__apply(&object->guard, prog) : 0;

		if (err == -ENOSPC) {
			pr_err("%s: program %s must leave %d bytes of the stack for perf. Keep a large variable in a map.\n",
			       object->path, bpf_program__name(prog), BPF_GUARD_STACK);
			return err;
		}
		if (err < 0)
			return object__fail(object, "add perf's code to program ",
					    bpf_program__name(prog), err);
		if (err == BPF_GUARD_TARGET_ONLY)
			pr_warning("%s: program %s runs only in the target's tasks, so what it keeps in maps may be incomplete. To run in all, it must leave %d bytes of the stack for perf.\n",
				   object->path, bpf_program__name(prog), BPF_GUARD_STACK);
	}
	return 0;
}

static int object__load(struct object *object, const struct bpf_tasks *tasks,
			const struct record_opts *opts)
{
	int err = bpf_splice__prepare(object->bpf);
	char *log;

	if (err)
		return object__fail(object, "load it", "", err);

	err = object__make_guard(object, tasks, opts) ?: object__guard_programs(object);
	if (err)
		return err;

	log = calloc(1, VERIFIER_LOG_SIZE);
	if (!log)
		return -ENOMEM;

	err = object__verify(object, log);
	if (err && *log)
		object__explain_rejection(object, log, opts);
	else if (err)
		object__fail(object, "load it", "", err);

	free(log);
	return err;
}

bool evlist__has_name(struct evlist *evlist, const char *name)
{
	struct evsel *evsel;

	evlist__for_each_entry(evlist, evsel) {
		if (evsel__name_is(evsel, name))
			return true;
	}
	return false;
}

/* The kernel drops the samples of a tracepoint if a program that is on it returns 0. */
static void object__warn_about_tracepoints(struct object *object, struct evlist *evlist)
{
	struct bpf_program *prog;

	bpf_object__for_each_program(prog, object->bpf) {
		const char *place = strchr(bpf_program__section_name(prog), '/');
		char name[256];

		if (bpf_program__type(prog) != BPF_PROG_TYPE_TRACEPOINT || !place)
			continue;

		strlcpy(name, place + 1, sizeof(name));
		strreplace(name, '/', ':');
		if (evlist__has_name(evlist, name))
			pr_warning("%s: %s is recorded only when program %s returns non-zero.\n",
				   object->path, name, bpf_program__name(prog));
	}
}

/* Records that come by way of a ring buffer are timed by BPF, which cannot read perf's clock. */
static void choose_clock(struct evlist *evlist, struct record_opts *opts)
{
	struct timespec resolution;
	struct evsel *evsel;

	if (opts->use_clockid || clock_getres(CLOCK_MONOTONIC, &resolution))
		return;

	/* Some of these work with no other. */
	evlist__for_each_entry(evlist, evsel) {
		if (evsel__is_aux_event(evsel))
			return;
	}

	opts->use_clockid = true;
	opts->clockid = CLOCK_MONOTONIC;
	opts->clockid_res_ns = resolution.tv_sec * NSEC_PER_SEC + resolution.tv_nsec;
}

int bpf_objects__load(struct bpf_objects *objects, struct evlist *evlist, struct record_opts *opts,
		      uid_t uid)
{
	bool has_tasks = !target__has_cpu(&opts->target);
	struct object *object;
	int err;

	if (list_empty(&objects->list))
		return 0;

	libbpf_set_print(print_libbpf_message);
	choose_clock(evlist, opts);

	/* It takes an event of the target's own to get its names and mappings, and its exit. */
	if (has_tasks && evlist__empty(evlist)) {
		if (!evlist__add_aux_dummy(evlist, /*system_wide=*/false))
			return -ENOMEM;
	}

	for_each_object(object, objects) {
		err = object__open(object) ?: object__find_outputs(object, opts);
		if (err)
			return err;

		objects->tasks = objects->tasks ?: bpf_tasks__new(has_tasks, uid);
		if (!objects->tasks)
			return object__fail(object, "load it", "", -errno);

		err = object__load(object, objects->tasks, opts);
		if (err)
			return err;

		object__warn_about_tracepoints(object, evlist);
		err = object__add_events(object, evlist, opts);
		if (err)
			return err;
	}
	return 0;
}

/*
 * Leaves @link NULL for a program whose section names nothing to attach to.
 * bpf_program__attach() does not tell that from a kernel that lacks support.
 */
static int attach_program(struct bpf_program *prog, struct bpf_link **link)
{
	struct bpf_prog_skeleton program = { .prog = &prog, .link = link };
	struct bpf_object_skeleton skeleton = {
		.sz		= sizeof(skeleton),
		.prog_cnt	= 1,
		.prog_skel_sz	= sizeof(program),
		.progs		= &program,
	};

	return bpf_object__attach_skeleton(&skeleton);
}

/* libbpf reads a tracepoint's ID from tracefs. Say so if that is why @prog was not attached. */
static bool object__blame_tracefs(struct object *object, struct bpf_program *prog)
{
	const char *event = strchr(bpf_program__section_name(prog), '/');
	const char *tracefs = "/sys/kernel/debug/tracing";
	char path[PATH_MAX];
	int fd;

	if (bpf_program__type(prog) != BPF_PROG_TYPE_TRACEPOINT || !event)
		return false;

	/* These are the two places where it looks. */
	if (faccessat(AT_FDCWD, tracefs, F_OK, AT_EACCESS))
		tracefs = "/sys/kernel/tracing";

	snprintf(path, sizeof(path), "%s/events%s/id", tracefs, event);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd >= 0) {
		close(fd);
		return false;
	}

	if (errno == EACCES || errno == EPERM) {
		pr_err("%s: cannot attach program %s: no permission to read %s.\n"
		       "A program on a tracepoint also takes read access to tracefs, which CAP_BPF and CAP_PERFMON do not give.\n",
		       object->path, bpf_program__name(prog), path);
		return true;
	}

	snprintf(path, sizeof(path), "%s/events", tracefs);
	if (!faccessat(AT_FDCWD, path, F_OK, AT_EACCESS))
		return false;

	pr_err("%s: cannot attach program %s: tracefs is not mounted at %s.\n", object->path,
	       bpf_program__name(prog), tracefs);
	return true;
}

static int object__attach(struct object *object)
{
	struct bpf_program *prog;
	size_t nr = 1;

	bpf_object__for_each_program(prog, object->bpf)
		nr++;
	object->links = calloc(nr, sizeof(*object->links));
	if (!object->links)
		return -ENOMEM;

	bpf_object__for_each_program(prog, object->bpf) {
		int err = attach_program(prog, &object->links[object->nr_links]);

		if (err && object__blame_tracefs(object, prog))
			return err;
		if (err)
			return object__fail(object, "attach program ", bpf_program__name(prog),
					    err);

		if (object->links[object->nr_links])
			object->nr_links++;
		else if (bpf_program__autoload(prog))
			pr_warning("%s: program %s is not attached: SEC(\"%s\") names no place.\n",
				   object->path, bpf_program__name(prog),
				   bpf_program__section_name(prog));
	}

	if (!object->nr_links) {
		pr_err("%s: it has no program that can be attached.\n", object->path);
		return -ENOENT;
	}
	return 0;
}

int bpf_objects__attach(struct bpf_objects *objects, struct evlist *evlist,
			const struct record_opts *opts, struct perf_env *env)
{
	struct object *object;
	int err;

	if (list_empty(&objects->list))
		return 0;

	/* As for other events, a command is recorded from its exec. */
	err = bpf_tasks__follow(objects->tasks, evlist__core(evlist)->threads, !opts->no_inherit,
				/*on_exec=*/target__none(&opts->target));
	/* That one has been explained. */
	if (err == -EXDEV)
		return err;
	if (err)
		return object__fail(list_first_entry(&objects->list, struct object, node),
				    "follow the target's tasks", "", err);

	for_each_object(object, objects) {
		err = object__connect_outputs(object, env) ?: object__attach(object);
		if (err)
			return err;
	}
	return 0;
}

int bpf_objects__enable(struct bpf_objects *objects)
{
	struct object *object;

	for_each_object(object, objects) {
		for (u32 i = 0; i < object->nr_outputs; i++) {
			if (evsel__enable(object->streams[i].evsel))
				return object__fail(object, "start recording map ",
						    bpf_map__name(object->outputs[i].map), -errno);
			evsel__toggle_bpf_output(object->streams[i].evsel, /*enable=*/true);
		}
	}
	return 0;
}

bool bpf_objects__have_rings(struct bpf_objects *objects)
{
	struct object *object;

	for_each_object(object, objects) {
		for (u32 i = 0; i < object->nr_outputs; i++) {
			if (object->guard.maps[i].is_ring)
				return true;
		}
	}
	return false;
}

int bpf_objects__read(struct bpf_objects *objects, int (*write)(void *to, void *data, size_t size),
		      void *to)
{
	struct object *object;

	for_each_object(object, objects) {
		int err = bpf_reader__read(object->reader, write, to);

		if (err)
			return err;
	}
	return 0;
}

void bpf_objects__start_new_file(struct bpf_objects *objects)
{
	struct object *object;

	for_each_object(object, objects)
		bpf_reader__forget_names(object->reader);
}

void bpf_objects__detach(struct bpf_objects *objects)
{
	struct object *object;

	for_each_object(object, objects) {
		while (object->nr_links)
			bpf_link__destroy(object->links[--object->nr_links]);
	}
}

static u64 program__nr_missed(struct bpf_program *prog)
{
	struct bpf_prog_info info = {};
	u32 size = sizeof(info);

	bpf_obj_get_info_by_fd(bpf_program__fd(prog), &info, &size);
	return info.recursion_misses;
}

void bpf_objects__warn_about_losses(struct bpf_objects *objects)
{
	struct bpf_program *prog;
	struct object *object;

	for_each_object(object, objects) {
		object__warn_about_outputs(object);

		bpf_object__for_each_program(prog, object->bpf) {
			unsigned long long nr = program__nr_missed(prog);

			if (nr)
				pr_warning("%s: program %s missed %llu hits while BPF was already running.\n",
					   object->path, bpf_program__name(prog), nr);
		}
	}
	if (objects->tasks)
		bpf_tasks__warn_about_losses(objects->tasks);
}

void bpf_objects__delete(struct bpf_objects *objects)
{
	struct object *object, *next;

	bpf_objects__detach(objects);
	list_for_each_entry_safe(object, next, &objects->list, node) {
		object__delete_outputs(object);
		bpf_object__close(object->bpf);
		list_del(&object->node);
		free(object->links);
		free(object);
	}
	bpf_tasks__delete(objects->tasks);
	objects->tasks = NULL;
}
