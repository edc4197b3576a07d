// SPDX-License-Identifier: GPL-2.0
/*
 * The instruction set of a uprobe on 32-bit ARM. The kernel cannot see it in the
 * file, and goes by bit 0 of the offset, which is set for Thumb. A breakpoint of
 * the wrong set, or in the wrong place, corrupts the program.
 * See ARM AND THUMB CODE in perf-probe(1).
 */
#include <api/fs/fs.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <linux/perf_event.h>

#include "../perf-sys.h"
#include "arm-code.h"
#include "debug.h"
#include "probe-event.h"
#include "probe-thumb.h"

#define THUMB_BIT	1

static int refuse(const struct probe_trace_point *tp, const char *why)
{
	pr_err("Offset %#" PRIx64 " of %s is %s.\n", tp->address, tp->module, why);
	return -EINVAL;
}

static int refuse_unknown(const struct probe_trace_point *tp)
{
	pr_err("No symbol says whether offset %#" PRIx64 " of %s is A32 or Thumb code.\n",
	       tp->address, tp->module);
	pr_err("Install its debug file, or give %#" PRIx64 " if you know that it is Thumb.\n",
	       tp->address | THUMB_BIT);
	pr_err("If you know that it is A32, write the probe to uprobe_events.\n");
	return -EINVAL;
}

/* The user has counted the bytes to @tp, in a function that may have data in it. */
static int check_presumed(const struct probe_trace_point *tp, struct arm_place place)
{
	if (place.inside) {
		refuse(tp, "inside an instruction, unless there is data before it");
		pr_err("If a disassembly shows that there is, give %#" PRIx64 ".\n",
		       tp->address | THUMB_BIT);
		return -EINVAL;
	}

	pr_warning("Warning: %s has no mapping symbols, so offset %#" PRIx64 " could be data.\n",
		   tp->module, tp->address);
	pr_warning("A probe on data corrupts the program. Check it in a disassembly.\n");
	return 0;
}

/*
 * An SDT marker is a no-op, so its set is known in a stripped file too. If there is
 * none, the offset is wrong, as older perfs cached it for files from lld and mold.
 */
static int choose_marker_set(struct probe_trace_point *tp, const struct arm_code *code,
			     struct arm_place place)
{
	enum arm_content set = arm_code__nop_at(code, tp->address);

	/* Data, or a part of another instruction, can look like a no-op. */
	if (!set || (place.content && !place.presumed && (place.content != set || place.inside))) {
		refuse(tp, "not the no-op of an SDT marker");
		pr_err("An older perf may have cached it. Run 'perf buildid-cache --purge' and then '--add' on the file.\n");
		return -EINVAL;
	}

	tp->thumb = set == ARM_CONTENT_THUMB;
	return 0;
}

static int choose_set(const struct perf_probe_event *pev, struct probe_trace_point *tp,
		      struct arm_code *code)
{
	/* An address can have the bit, whether it was typed or cached. An offset cannot. */
	bool said_thumb = (tp->address & THUMB_BIT) && (!pev->point.offset || !tp->symbol);
	bool counted = tp->symbol && (pev->point.offset || pev->point.abs_address);
	struct arm_place place;

	if (said_thumb)
		tp->address &= ~THUMB_BIT;

	place = arm_code__at(code, tp->address);
	if (tp->marker)
		return choose_marker_set(tp, code, place);

	if (!place.content && said_thumb)
		place.content = ARM_CONTENT_THUMB;

	if (!place.content)
		return refuse_unknown(tp);
	if (place.content == ARM_CONTENT_DATA)
		return refuse(tp, "data, not an instruction");

	tp->thumb = place.content == ARM_CONTENT_THUMB;
	if (said_thumb && !tp->thumb)
		return refuse(tp, "A32 code, but an odd address stands for Thumb");
	if (tp->address % (tp->thumb ? 2 : 4) || (place.inside && !place.presumed))
		return refuse(tp, "inside an instruction");

	return place.presumed && counted && !said_thumb ? check_presumed(tp, place) : 0;
}

/* Give each of @pev's uprobes in an ARM file its set, or fail if one cannot have any. */
int probe_thumb__choose_sets(struct perf_probe_event *pev)
{
	struct arm_code *code = NULL;
	const char *path = NULL;
	int ret = 0;

	for (int i = 0; i < pev->ntevs && !ret; i++) {
		struct probe_trace_point *tp = &pev->tevs[i].point;

		if (!pev->tevs[i].uprobes || !tp->module)
			continue;

		/* The markers of one SDT event can be in several files. */
		if (!path || strcmp(path, tp->module)) {
			path = tp->module;
			arm_code__close(code);
			code = arm_code__open(path, pev->nsi);
		}

		if (code)
			ret = choose_set(pev, tp, code);
	}

	arm_code__close(code);
	return ret;
}

/* Make the address of @tp, a uprobe that the kernel has listed, that of its instruction. */
void probe_thumb__split_address(struct probe_trace_point *tp)
{
	struct arm_code *code;

	if (!(tp->address & THUMB_BIT) || !tp->module)
		return;

	code = arm_code__open(tp->module, NULL);
	if (code) {
		tp->address &= ~THUMB_BIT;
		tp->thumb = true;
	}
	arm_code__close(code);
}

/*
 * uprobe_events takes any offset, and a bad one shows only when the event is
 * enabled. So try one, in a file of zeroes, which are "movs r0, r0" in Thumb.
 */
static bool kernel_refuses_thumb(void)
{
	char path[32];
	struct perf_event_attr attr = {
		.size		= sizeof(attr),
		.disabled	= 1,
		.uprobe_path	= (unsigned long)path,
		.probe_offset	= THUMB_BIT,
	};
	int type, file, event = -1;
	bool refused = false;

	if (sysfs__read_int("bus/event_source/devices/uprobe/type", &type))
		return false;

	file = memfd_create("thumb", MFD_CLOEXEC);
	if (file < 0)
		return false;

	attr.type = type;
	snprintf(path, sizeof(path), "/proc/self/fd/%d", file);
	if (!ftruncate(file, sizeof(u64))) {
		event = sys_perf_event_open(&attr, /*pid=*/0, /*cpu=*/-1, /*group_fd=*/-1, 0);
		refused = event < 0 && errno == EINVAL;
	}

	if (event >= 0)
		close(event);
	close(file);
	return refused;
}

/* Fail if any of @tevs is in Thumb code, and the running kernel could not enable it. */
int probe_thumb__check_kernel(const struct probe_trace_event *tevs, int ntevs)
{
	static bool accepted;

	for (int i = 0; i < ntevs && !accepted; i++) {
		const struct probe_trace_point *tp = &tevs[i].point;

		if (!tp->thumb)
			continue;

		accepted = !kernel_refuses_thumb();
		if (!accepted) {
			pr_err("%s in %s is Thumb code, which this kernel's uprobes do not support.\n",
			       tp->symbol ?: tevs[i].event, tp->module);
			pr_err("It needs the topic arm-thumb-uprobes and CONFIG_ARM_THUMB. Or build the program with -marm.\n");
			return -EOPNOTSUPP;
		}
	}

	return 0;
}
