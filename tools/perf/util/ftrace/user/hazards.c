// SPDX-License-Identifier: GPL-2.0
/*
 * Where a return probe would harm the program. The kernel swaps the link register for the
 * address of a trampoline, and keeps the real ones on a stack for each task. That goes wrong if
 * the register holds something else, if anything but a return uses the address, or if calls do
 * not end in the reverse of the order that they began in. Only symbols tell of any of this.
 */
#include <string.h>
#include <linux/bits.h>
#include <linux/kernel.h>
#include <linux/string.h>

#include "ftrace/user/hazards.h"
#include "ftrace/user/machine.h"
#include "string2.h"

static const char * const not_called[] = {
	/* Parts of other functions. */
	"*.cold", "*.cold.*", "OUTLINED_FUNCTION_*",
	/* Where a process, a context or a signal's return starts. */
	"_start", "_dl_start_user", "__startcontext", "__start_context", "__restore_rt",
	"__default_sa_restorer*", "__default_rt_sa_restorer*",
	/* The linker's and the compiler's helpers, which have conventions of their own. */
	"_dl_runtime_resolve*", "_dl_runtime_profile*", "_dl_profile_resolve*", "*_veneer",
	"__*_from_arm", "__*_from_thumb", "__*Thunk_*", "__gnu_thumb1_case_*", "__gnu_mcount_nc",
	"mcount", "_mcount", "_save[gf]pr*", "_rest[gf]pr*", "_savevr_*", "_restvr_*",
	"__restore_core_regs", "restore_core_regs",
	NULL
};

static const char * const knows_caller[] = {
	/* These return twice, or somewhere else. */
	"*setjmp", "__sigsetjmp*", "*longjmp", "*longjmp_chk", "getcontext", "setcontext",
	"swapcontext", "__*etcontext", "__swapcontext",
	/* What these do depends on the file that calls them. */
	"dlopen", "dlmopen", "dlsym", "dlvsym", "dl_iterate_phdr",
	/* These unwind the stack. */
	"backtrace", "*_Unwind_*", "uw_init_context*", "__cxa_throw", "__cxa_rethrow",
	"pthread_exit", "thrd_exit", "__pthread_unwind*",
	NULL
};

/* The C library is probed in every process, so it is not enough that the traced one is in C. */
static const char * const calls_back[] = {
	"qsort", "qsort_r", "msort_with_tmp*", "bsearch", "pthread_once", "__pthread_once_slow*",
	"call_once", "ftw*", "nftw*", "scandir*", "tsearch", "tfind", "tdelete", "twalk*",
	"tdestroy", "lfind", "lsearch",
	NULL
};

static bool is_among(const char *name, const char * const *patterns)
{
	while (*patterns && !strglobmatch(name, *patterns))
		patterns++;

	return *patterns;
}

enum user_verdict user_verdict__of_name(const char *name)
{
	if (is_among(name, not_called))
		return USER_NOT_CALLED;
	if (is_among(name, knows_caller))
		return USER_KNOWS_CALLER;

	return is_among(name, calls_back) ? USER_CALLS_BACK : USER_TRACE;
}

/* It follows "these functions". */
const char *user_verdict__text(enum user_verdict verdict)
{
	static const char * const texts[USER_NR_VERDICTS] = {
		[USER_CALLS_BACK]   = "have no times, as an exception may pass through them",
		[USER_KNOWS_CALLER] = "have no times, as they use their return address",
		[USER_REFUSED]	    = "are left out, as their first instruction cannot be probed",
		[USER_NO_THUMB]	    = "are left out, as this kernel has no uprobes for Thumb code",
		[USER_INDIRECT]	    = "are left out, as their code is chosen at run time",
		[USER_NOT_CALLED]   = "are left out, as they are not entered by an ordinary call",
	};

	return texts[verdict];
}

/* What a file shows by having the function @name, or by needing it from another. */
unsigned int user_habits__of_symbol(const char *name, bool defined, bool in_library)
{
	static const struct {
		const char	*pattern;
		enum user_habit	habit;
		/* A library that has it is not just offering it to others. */
		bool		if_offered;
	} signs[] = {
		{ "__cxa_throw",		USER_THROWS,		true },
		{ "__gxx_personality_v0",	USER_THROWS,		true },
		{ "*rust_eh_personality",	USER_THROWS,		true },
		{ "pthread_cancel",		USER_CANCELS,		false },
		{ "pthread_exit",		USER_UNWINDS,		false },
		{ "thrd_exit",			USER_UNWINDS,		false },
		{ "backtrace",			USER_UNWINDS,		false },
		{ "_Unwind_Resume",		USER_CLEANS_UP,		true },
		{ "swapcontext",		USER_SWITCHES_STACKS,	false },
		{ "setcontext",			USER_SWITCHES_STACKS,	false },
		{ "jump_fcontext",		USER_SWITCHES_STACKS,	true },
		/* Go's. */
		{ "runtime.morestack*",		USER_SWITCHES_STACKS,	true },
		{ "sigaltstack",		USER_HAS_SIGNAL_STACK,	false },
		{ "*longjmp*",			USER_LONGJMPS,		true },
		{ "dlopen",			USER_CALLS_LOADER,	false },
		{ "dlmopen",			USER_CALLS_LOADER,	false },
		{ "dlsym",			USER_CALLS_LOADER,	false },
		{ "dlvsym",			USER_CALLS_LOADER,	false },
	};

	/* Any C++ function may throw. "_ZGV" is for the C library's vector functions. */
	if (!defined && ((strstarts(name, "_Z") && !strstarts(name, "_ZGV")) ||
			 !strcmp(name, "_Unwind_RaiseException")))
		return BIT(USER_THROWS);

	for (size_t i = 0; i < ARRAY_SIZE(signs); i++) {
		if ((signs[i].if_offered || !defined || !in_library) &&
		    strglobmatch(name, signs[i].pattern))
			return BIT(signs[i].habit);
	}

	return 0;
}

/*
 * Why return probes are not safe in a process that has a file with @habits, or NULL. @old_arm
 * is for an ARM kernel with no Thumb uprobes. Its return probes do not switch back to Thumb,
 * and after a longjmp() they return to the caller of a function that has been left.
 */
const char *user_habits__hazard(unsigned int habits, bool old_arm)
{
	if (habits & BIT(USER_THROWS))
		return "may throw exceptions, and one that meets a return probe ends the program";
	if (habits & BIT(USER_CANCELS))
		return "may cancel a thread, which a return probe breaks";
	/* ARM's unwinder just stops there, which matters only if it has more to clean up. */
	if ((habits & BIT(USER_UNWINDS)) &&
	    (!USER_ON_ARM || (habits & BIT(USER_CLEANS_UP))))
		return "may call pthread_exit() or backtrace(), which a return probe breaks";
	if (habits & BIT(USER_SWITCHES_STACKS))
		return "may switch stacks, which sends a return probe to the wrong caller";
	/* PowerPC's kernel gives up the calls whose stack pointer is below that of a new one. */
	if (USER_ON_PPC64 && (habits & BIT(USER_HAS_SIGNAL_STACK)))
		return "may handle signals on another stack, where a return probe can kill it";
	if (old_arm && (habits & BIT(USER_THUMB)))
		return "has Thumb code, which this kernel's return probes cannot go back to";
	if (old_arm && (habits & BIT(USER_LONGJMPS)))
		return "may call longjmp(), which this kernel's return probes do not allow for";

	return NULL;
}
