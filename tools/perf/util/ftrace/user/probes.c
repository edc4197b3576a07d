// SPDX-License-Identifier: GPL-2.0
/*
 * The uprobes of a run. The kernel waits for a grace period for each event that is disabled
 * or removed, so thousands of probes share two events. Those are in a system that is named
 * after the instance, by which anyone who finds the instance can remove them.
 */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <sys/mman.h>
#include <api/fs/tracing_path.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "debug.h"
#include "ftrace/user-funcs.h"
#include "ftrace/user/machine.h"
#include "ftrace/user/probes.h"

#define TRIAL_EVENT	"trial"
/* An error that is meant to stay in the kernel, but that PowerPC's uprobes let out. */
#define NOT_SUPPORTED	524

void user_probes__system(const char *instance, char *buf, size_t size)
{
	scnprintf(buf, size, "%s", strrchr(instance, '/') + 1);
	strreplace(buf, '-', '_');
}

/* Not with O_TRUNC, which would remove everybody's probes. */
static int open_definitions(void)
{
	char path[PATH_MAX];

	scnprintf(path, sizeof(path), "%s/uprobe_events", tracing_path_mount());
	return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

/* Write "@kind:system/@event" and the rest. Returns a negative error number, or zero. */
static __printf(5, 6) int command(int fd, const char *instance, char kind, const char *event,
				  const char *fmt, ...)
{
	char system[NAME_MAX + 1], line[2 * NAME_MAX];
	va_list args;
	int len;

	user_probes__system(instance, system, sizeof(system));
	len = scnprintf(line, sizeof(line), "%c:%s/%s", kind, system, event);

	va_start(args, fmt);
	len += vscnprintf(line + len, sizeof(line) - len, fmt, args);
	va_end(args);

	return write(fd, line, len) < 0 ? -errno : 0;
}

/*
 * Returns how many probes the event has, or a negative error number. Some kernels refuse a
 * probe here already. A file is given by its descriptor, as its name may have blanks, or have
 * come to mean another file.
 */
static int define(const char *instance, char kind, const char *event, struct user_probe *probes,
		  size_t nr)
{
	int fd = open_definitions();
	int ret = fd < 0 ? -errno : 0, defined = 0;

	for (struct user_probe *probe = probes; !ret && probe < probes + nr; probe++) {
		if (probe->refused || (kind == 'r' && probe->only_entry))
			continue;

		ret = command(fd, instance, kind, event,
			      " /proc/self/fd/%d:%#" PRIx64 " id=\\%u:u32 sp=$stack %s\n",
			      probe->fd, probe->offset, probe->id,
			      kind == 'r' ? "" : "lr=" USER_LINK_REGISTER);
		defined += !ret;
		if (ret == -EOPNOTSUPP && kind == 'p') {
			probe->refused = true;
			ret = 0;
		}
	}

	if (fd >= 0)
		close(fd);

	return ret ?: defined;
}

static int set_enabled(const char *instance, const char *event, bool enabled)
{
	char system[NAME_MAX + 1], path[PATH_MAX];
	int fd, ret;

	user_probes__system(instance, system, sizeof(system));
	scnprintf(path, sizeof(path), "%s/events/%s/%s/enable", instance, system, event);

	fd = open(path, O_WRONLY | O_CLOEXEC);
	if (fd < 0)
		return -errno;

	ret = write(fd, enabled ? "1" : "0", 1) < 0 ? -errno : 0;
	close(fd);
	return ret;
}

static void remove_event(const char *instance, const char *event)
{
	int fd = open_definitions();
	int ret;

	if (fd < 0)
		return;

	set_enabled(instance, event, false);
	ret = command(fd, instance, '-', event, "\n");
	close(fd);

	errno = -ret;
	if (ret && ret != -ENOENT)
		pr_err("failed to remove the probes of %s from uprobe_events: %m\n", instance);
}

/* There need not be any, nor need the instance still be there. */
void user_probes__remove(const char *instance)
{
	remove_event(instance, GRAPH_USER_RETURN_EVENT);
	remove_event(instance, GRAPH_USER_CALL_EVENT);
	remove_event(instance, TRIAL_EVENT);
}

/* Returns -1 after a message. */
int user_probes__check_kernel(void)
{
	int fd = open_definitions();

	if (fd >= 0)
		return close(fd);

	if (errno == ENOENT)
		pr_err("This kernel cannot trace user functions: it needs CONFIG_UPROBE_EVENTS.\n");
	else
		pr_err("failed to open uprobe_events: %m\n");

	return -1;
}

/* Returns 1 if the kernel will not take one of the probes, and otherwise as command() does. */
static int enable(const char *instance, const char *event)
{
	int ret = set_enabled(instance, event, true);

	return ret == -EINVAL || ret == -EOPNOTSUPP || ret == -NOT_SUPPORTED ? 1 : ret;
}

static int try_probes(const char *instance, struct user_probe *probes, size_t nr)
{
	int ret = define(instance, 'p', TRIAL_EVENT, probes, nr);

	if (ret > 0)
		ret = enable(instance, TRIAL_EVENT);

	remove_event(instance, TRIAL_EVENT);
	return ret;
}

/* Does the kernel know that bit 0 of an offset says Thumb? */
bool user_probes__take_thumb(const char *instance)
{
	/* "movs r1, r1", twice. */
	static const u8 code[8] = { 0x09, 0x00, 0x09, 0x00 };
	struct user_probe probe = { .fd = memfd_create("thumb", MFD_CLOEXEC), .offset = 1 };
	bool taken;

	if (probe.fd < 0)
		return false;

	taken = write(probe.fd, code, sizeof(code)) > 0 && !try_probes(instance, &probe, 1);
	close(probe.fd);
	return taken && !probe.refused;
}

/* An event is enabled with all its probes or with none, and nothing says which failed. */
static int bisect(const char *instance, struct user_probe *probes, size_t nr, bool has_refused,
		  user_done_fn is_done)
{
	int ret = is_done() ? -EINTR : has_refused ? 1 : try_probes(instance, probes, nr);

	if (ret <= 0)
		return ret;

	if (nr == 1) {
		probes->refused = true;
		return 1;
	}

	ret = bisect(instance, probes, nr / 2, false, is_done);
	if (ret >= 0)
		ret = bisect(instance, probes + nr / 2, nr - nr / 2, !ret, is_done);

	return ret < 0 ? ret : 1;
}

/* Returns as enable() does. Both are defined first, as perf may itself run into the probes. */
static int place(const char *instance, struct user_probe *probes, size_t nr)
{
	int calls = define(instance, 'p', GRAPH_USER_CALL_EVENT, probes, nr);
	int returns = calls > 0 ? define(instance, 'r', GRAPH_USER_RETURN_EVENT, probes, nr) : 0;

	if (calls <= 0 || returns < 0)
		return min(calls, returns);

	return enable(instance, GRAPH_USER_CALL_EVENT) ?:
	       returns ? enable(instance, GRAPH_USER_RETURN_EVENT) : 0;
}

/*
 * Enable the probes that the kernel takes, and mark the others. A kernel may look at an
 * instruction only when the file is mapped, and then keep quiet about it, so the caller has
 * to have the files mapped. This gives up once @is_done says so.
 *
 * Returns -1 after a message. Either way, user_probes__remove() is to follow.
 */
int user_probes__place(const char *instance, struct user_probe *probes, size_t nr,
		       user_done_fn is_done)
{
	int ret = place(instance, probes, nr);

	if (ret > 0) {
		user_probes__remove(instance);
		ret = bisect(instance, probes, nr, true, is_done);
		if (ret > 0)
			ret = place(instance, probes, nr);
	}

	if (!ret)
		return 0;

	errno = ret > 0 ? EINVAL : -ret;
	pr_err("failed to put probes on the user functions: %m\n");
	return -1;
}
