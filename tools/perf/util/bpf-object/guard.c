// SPDX-License-Identifier: GPL-2.0
/*
 * Wraps each call by which a program sends a record, to add what the kernel's
 * output maps lack:
 *
 *  - A record is dropped unless its task, its CPU and its event are being
 *    recorded. The program is told of success, and runs on as it would have.
 *  - A record that does not get through is counted.
 *  - A record in a ring buffer gets a trailer with its time, task and CPU.
 *  - A perf event array has no event for a CPU that came online after perf
 *    started, and a CPU that goes offline loses its events for good. Such a
 *    CPU's records go to a spare ring buffer.
 */
#include "guard.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>
#include <sys/mman.h>
#include <bpf/bpf.h>
#include <bpf/libbpf.h>

#include "code.h"
#include "splice.h"
#include "tasks.h"

#define CELL(member)	((int)offsetof(struct bpf_guard_cell, member))
#define TRAILER(member)	((int)offsetof(struct bpf_guard_trailer, member))

/* One program as it is being guarded. */
struct job {
	struct bpf_splice	splice;
	struct bpf_guard	*guard;
	/* Which of the guard's maps it can reach, and the first of each kind or -1. */
	bool			*reaches;
	int			first_array, first_ring;
	/* What it returns if it is not run. */
	int			idle_result;
};

/* One call as it is being replaced. */
struct site {
	struct job		*job;
	struct bpf_code		*code;
	int			helper;
	/* Slots. A dynptr takes the first two, once their values are no longer needed. */
	int			first, map, flags, data, size, cell;
	struct bpf_label	unwanted, lost, done;
};

static size_t bpf_guard__cells_size(const struct bpf_guard *guard)
{
	return guard->nr_maps * guard->nr_cpus * sizeof(*guard->cells);
}

static int create_ring(const char *name, u32 size, u32 flags)
{
	LIBBPF_OPTS(bpf_map_create_opts, opts, .map_flags = flags);

	return bpf_map_create(BPF_MAP_TYPE_RINGBUF, name, 0, 0, size, &opts);
}

static int bpf_guard__create_cells(struct bpf_guard *guard)
{
	LIBBPF_OPTS(bpf_map_create_opts, opts, .map_flags = BPF_F_MMAPABLE);
	size_t size = bpf_guard__cells_size(guard);
	void *cells;

	guard->cells_map = bpf_map_create(BPF_MAP_TYPE_ARRAY, "perf_cells", sizeof(u32), size, 1,
					  &opts);
	if (guard->cells_map < 0)
		return guard->cells_map;

	cells = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, guard->cells_map, 0);
	if (cells == MAP_FAILED)
		return -errno;

	guard->cells = cells;
	for (u32 i = 0; i < guard->nr_maps * guard->nr_cpus; i++)
		guard->cells[i].index = i;
	return 0;
}

int bpf_guard__init(struct bpf_guard *guard)
{
	int nr_cpus = libbpf_num_possible_cpus();
	bool has_array = false, has_ring = false;

	if (nr_cpus < 0)
		return nr_cpus;
	guard->nr_cpus = nr_cpus;

	for (u32 i = 0; i < guard->nr_maps; i++) {
		has_ring |= guard->maps[i].is_ring;
		has_array |= !guard->maps[i].is_ring;
	}

	if (has_array && guard->spare_size &&
	    libbpf_probe_bpf_helper(BPF_PROG_TYPE_RAW_TRACEPOINT, BPF_FUNC_dynptr_data, NULL) > 0) {
		guard->spare = create_ring("perf_spare", guard->spare_size, 0);
		if (guard->spare < 0)
			return guard->spare;
	}

	if (has_ring) {
		guard->sink = create_ring("perf_sink", BPF_GUARD_SINK_SIZE, BPF_F_RB_OVERWRITE);
		guard->sink_fills = guard->sink == -EINVAL;
		if (guard->sink_fills)
			guard->sink = create_ring("perf_sink", BPF_GUARD_SINK_SIZE, 0);
		if (guard->sink < 0)
			return guard->sink;
	}
	return bpf_guard__create_cells(guard);
}

void bpf_guard__exit(struct bpf_guard *guard)
{
	if (guard->cells)
		munmap(guard->cells, bpf_guard__cells_size(guard));
	if (guard->cells_map > 0)
		close(guard->cells_map);
	if (guard->spare > 0)
		close(guard->spare);
	if (guard->sink > 0)
		close(guard->sink);
}

static int row_offset(const struct bpf_guard *guard, u32 map)
{
	return map * guard->nr_cpus * sizeof(*guard->cells);
}

/* Set r0 to the offset of this CPU's cell in a map's row. */
static void emit_cpu(struct site *site)
{
	EMIT(site->code, CALL(get_smp_processor_id), BPF_MOV32_REG(BPF_REG_0, BPF_REG_0));
	JUMP_IF(site->code, BPF_REG_0, BPF_JGE, site->job->guard->nr_cpus, &site->unwanted);
	EMIT(site->code, BPF_ALU64_IMM(BPF_MUL, BPF_REG_0, sizeof(struct bpf_guard_cell)));
}

/* Go on only if the cell in r1 is open. */
static void emit_is_open(struct site *site)
{
	EMIT(site->code, BPF_LDX_MEM(BPF_W, BPF_REG_2, BPF_REG_1, CELL(open)));
	JUMP_IF(site->code, BPF_REG_2, BPF_JEQ, 0, &site->unwanted);
}

/* Go on only if the record is wanted, with its cell's address in the slot for that. */
static void emit_check(struct site *site, bool is_ring)
{
	const struct bpf_guard *guard = site->job->guard;
	struct bpf_code *code = site->code;
	struct bpf_label found = {};

	bpf_tasks__emit_check(guard->tasks, code, site->cell, &site->unwanted);
	emit_cpu(site);

	/* Which map it is may be known only as the program runs. */
	EMIT(code, FILL(BPF_REG_2, site->map));
	for (u32 i = 0; i < guard->nr_maps; i++) {
		if (!site->job->reaches[i] || guard->maps[i].is_ring != is_ring)
			continue;

		EMIT(code,
		     BPF_LD_MAP_VALUE(BPF_REG_1, guard->cells_map, row_offset(guard, i)),
		     BPF_LD_MAP_FD(BPF_REG_3, guard->maps[i].fd));
		bpf_code__jump(code, BPF_JMP_REG(BPF_JEQ, BPF_REG_2, BPF_REG_3, 0), &found);
	}
	JUMP(code, &site->unwanted);

	bpf_code__place(code, &found);
	EMIT(code, BPF_ALU64_REG(BPF_ADD, BPF_REG_1, BPF_REG_0), SPILL(site->cell, BPF_REG_1));
	emit_is_open(site);
}

/* Count a loss in the cell in r1. Not every JIT has atomics, and the cell is this CPU's. */
static void emit_count(struct site *site)
{
	EMIT(site->code,
	     BPF_LDX_MEM(BPF_DW, BPF_REG_2, BPF_REG_1, CELL(lost)),
	     BPF_ALU64_IMM(BPF_ADD, BPF_REG_2, 1),
	     BPF_STX_MEM(BPF_DW, BPF_REG_1, BPF_REG_2, CELL(lost)));
}

/* The way out for a record that was lost, which keeps r0. What follows is for an unwanted one. */
static void emit_lost(struct site *site)
{
	bpf_code__place(site->code, &site->lost);
	EMIT(site->code, FILL(BPF_REG_1, site->cell));
	emit_count(site);
	JUMP(site->code, &site->done);
	bpf_code__place(site->code, &site->unwanted);
}

/* Set r2 to the offset of the record's trailer, plus @more. */
static void emit_trailer_offset(struct site *site, int more)
{
	EMIT(site->code,
	     FILL(BPF_REG_2, site->size),
	     BPF_ALU64_IMM(BPF_ADD, BPF_REG_2, 7 + more),
	     BPF_ALU64_IMM(BPF_AND, BPF_REG_2, ~7));
}

/* Fill in the trailer that r0 points to. This uses up the slots of the data and the size. */
static void emit_trailer(struct site *site)
{
	int trailer = site->data;

	EMIT(site->code,
	     SPILL(trailer, BPF_REG_0),
	     FILL(BPF_REG_1, site->cell),
	     BPF_LDX_MEM(BPF_W, BPF_REG_1, BPF_REG_1, CELL(index)),
	     BPF_STX_MEM(BPF_W, BPF_REG_0, BPF_REG_1, TRAILER(cell)),
	     FILL(BPF_REG_1, site->size),
	     BPF_STX_MEM(BPF_W, BPF_REG_0, BPF_REG_1, TRAILER(size)),
	     CALL(ktime_get_ns),
	     FILL(BPF_REG_1, trailer),
	     BPF_STX_MEM(BPF_DW, BPF_REG_1, BPF_REG_0, TRAILER(time)));
	bpf_tasks__emit_ids(site->job->guard->tasks, site->code, site->size);
	EMIT(site->code,
	     FILL(BPF_REG_1, trailer),
	     BPF_STX_MEM(BPF_DW, BPF_REG_1, BPF_REG_0, TRAILER(ids)),
	     BPF_ALU64_IMM(BPF_ADD, BPF_REG_1, TRAILER(comm)),
	     BPF_MOV64_IMM(BPF_REG_2, sizeof(struct bpf_guard_trailer) - TRAILER(comm)),
	     CALL(get_current_comm));
}

/* The same in the dynptr that r1 points to. */
static void emit_dynptr_trailer(struct site *site, struct bpf_label *failed)
{
	emit_trailer_offset(site, 0);
	EMIT(site->code,
	     BPF_MOV64_IMM(BPF_REG_3, sizeof(struct bpf_guard_trailer)),
	     CALL(dynptr_data));
	JUMP_IF(site->code, BPF_REG_0, BPF_JEQ, 0, failed);
	emit_trailer(site);
}

/* Copy the record to the ring buffer in r1 and be done, or else go on with an error in r0. */
static void emit_copy(struct site *site)
{
	struct bpf_code *code = site->code;
	struct bpf_label failed = {};
	int dynptr = site->first;

	/* If there is no room, the dynptr is one that cannot be written to. */
	emit_trailer_offset(site, sizeof(struct bpf_guard_trailer));
	EMIT(code,
	     BPF_MOV64_IMM(BPF_REG_3, 0),
	     SLOT_ADDRESS(BPF_REG_4, dynptr),
	     CALL(ringbuf_reserve_dynptr),
	     SLOT_ADDRESS(BPF_REG_1, dynptr),
	     BPF_MOV64_IMM(BPF_REG_2, 0),
	     FILL(BPF_REG_3, site->data),
	     FILL(BPF_REG_4, site->size),
	     BPF_MOV64_IMM(BPF_REG_5, 0),
	     CALL(dynptr_write));
	JUMP_IF(code, BPF_REG_0, BPF_JNE, 0, &failed);

	EMIT(code, SLOT_ADDRESS(BPF_REG_1, dynptr));
	emit_dynptr_trailer(site, &failed);
	EMIT(code,
	     SLOT_ADDRESS(BPF_REG_1, dynptr),
	     FILL(BPF_REG_2, site->flags),
	     CALL(ringbuf_submit_dynptr),
	     BPF_MOV64_IMM(BPF_REG_0, 0));
	JUMP(code, &site->done);

	bpf_code__place(code, &failed);
	EMIT(code,
	     SLOT_ADDRESS(BPF_REG_1, dynptr),
	     BPF_MOV64_IMM(BPF_REG_2, 0),
	     CALL(ringbuf_discard_dynptr),
	     BPF_MOV64_IMM(BPF_REG_0, -EAGAIN));
}

/* Make the call, and go on only if the record is neither sent nor counted as lost. */
static void emit_event_output(struct site *site)
{
	EMIT(site->code, BPF_RAW_INSN(BPF_JMP | BPF_CALL, 0, 0, 0, site->helper));
	JUMP_IF(site->code, BPF_REG_0, BPF_JEQ, 0, &site->done);
	JUMP_IF(site->code, BPF_REG_0, BPF_JEQ, -ENOSPC, &site->done);
}

/* bpf_perf_event_output(ctx, map, flags, data, size), bpf_skb_output() or bpf_xdp_output() */
static void guard_event_output(struct site *site)
{
	int spare = site->job->guard->spare;
	struct bpf_code *code = site->code;
	struct bpf_label no_event = {};

	EMIT(code,
	     SPILL(site->first, BPF_REG_1), SPILL(site->map, BPF_REG_2),
	     SPILL(site->flags, BPF_REG_3), SPILL(site->data, BPF_REG_4),
	     SPILL(site->size, BPF_REG_5));
	emit_check(site, /*is_ring=*/false);
	EMIT(code,
	     FILL(BPF_REG_1, site->first), FILL(BPF_REG_2, site->map),
	     FILL(BPF_REG_3, site->flags), FILL(BPF_REG_4, site->data),
	     FILL(BPF_REG_5, site->size));
	emit_event_output(site);

	/* perf closes the cell before it disables the event, and may just have done both. */
	EMIT(code, FILL(BPF_REG_1, site->cell));
	emit_is_open(site);

	if (spare) {
		JUMP_IF(code, BPF_REG_0, BPF_JEQ, -ENOENT, &no_event);
		JUMP_IF(code, BPF_REG_0, BPF_JNE, -EOPNOTSUPP, &site->lost);
		bpf_code__place(code, &no_event);

		/* The flags' upper half asks for a packet's bytes, which are not in the data. */
		EMIT(code, FILL(BPF_REG_1, site->flags), BPF_ALU64_IMM(BPF_RSH, BPF_REG_1, 32));
		JUMP_IF(code, BPF_REG_1, BPF_JNE, 0, &site->lost);
		EMIT(code, SPILL(site->flags, BPF_REG_1), BPF_LD_MAP_FD(BPF_REG_1, spare));
		emit_copy(site);
	}

	emit_lost(site);
	EMIT(code, BPF_MOV64_IMM(BPF_REG_0, 0));
}

/* The same with no stack, which is enough only to count a loss against some map. */
static void guard_event_output_in_place(struct site *site)
{
	const struct bpf_guard *guard = site->job->guard;

	emit_event_output(site);
	emit_cpu(site);
	EMIT(site->code,
	     BPF_LD_MAP_VALUE(BPF_REG_1, guard->cells_map,
			      row_offset(guard, site->job->first_array)),
	     BPF_ALU64_REG(BPF_ADD, BPF_REG_1, BPF_REG_0));
	emit_is_open(site);
	emit_count(site);
	bpf_code__place(site->code, &site->unwanted);
	EMIT(site->code, BPF_MOV64_IMM(BPF_REG_0, -ENOENT));
}

/* bpf_ringbuf_output(map, data, size, flags) */
static void guard_ring_output(struct site *site)
{
	EMIT(site->code,
	     SPILL(site->map, BPF_REG_1), SPILL(site->data, BPF_REG_2),
	     SPILL(site->size, BPF_REG_3), SPILL(site->flags, BPF_REG_4));
	emit_check(site, /*is_ring=*/true);
	EMIT(site->code, FILL(BPF_REG_1, site->map));
	emit_copy(site);

	emit_lost(site);
	EMIT(site->code, BPF_MOV64_IMM(BPF_REG_0, 0));
}

/* Make the call, with the map in r1 and the size in r2. */
static void emit_reserve(struct site *site, bool dynptr)
{
	EMIT(site->code, FILL(BPF_REG_3, site->flags));
	if (dynptr)
		EMIT(site->code, FILL(BPF_REG_4, site->first), CALL(ringbuf_reserve_dynptr));
	else
		EMIT(site->code, CALL(ringbuf_reserve));
}

/* bpf_ringbuf_reserve(map, size, flags), or bpf_ringbuf_reserve_dynptr(map, size, flags, ptr) */
static void guard_ring_reserve(struct site *site, bool dynptr)
{
	struct bpf_code *code = site->code;
	struct bpf_label written = {};

	if (dynptr)
		EMIT(code, SPILL(site->first, BPF_REG_4), BPF_MOV32_REG(BPF_REG_2, BPF_REG_2));
	EMIT(code,
	     SPILL(site->map, BPF_REG_1), SPILL(site->size, BPF_REG_2),
	     SPILL(site->flags, BPF_REG_3));
	emit_check(site, /*is_ring=*/true);

	EMIT(code, FILL(BPF_REG_1, site->map));
	emit_trailer_offset(site, sizeof(struct bpf_guard_trailer));
	emit_reserve(site, dynptr);

	if (dynptr) {
		JUMP_IF(code, BPF_REG_0, BPF_JNE, 0, &site->lost);
		EMIT(code, FILL(BPF_REG_1, site->first));
		emit_dynptr_trailer(site, &written);
		bpf_code__place(code, &written);
		EMIT(code, BPF_MOV64_IMM(BPF_REG_0, 0));
	} else {
		JUMP_IF(code, BPF_REG_0, BPF_JEQ, 0, &site->lost);
		emit_trailer_offset(site, 0);
		EMIT(code,
		     SPILL(site->first, BPF_REG_0),
		     BPF_ALU64_REG(BPF_ADD, BPF_REG_0, BPF_REG_2));
		emit_trailer(site);
		EMIT(code, FILL(BPF_REG_0, site->first));
	}
	JUMP(code, &site->done);

	/* The program would take a refusal for a loss, so it gets room that nobody reads. */
	emit_lost(site);
	EMIT(code, BPF_LD_MAP_FD(BPF_REG_1, site->job->guard->sink), FILL(BPF_REG_2, site->size));
	emit_reserve(site, dynptr);
}

static bool job__replaces(struct bpf_splice *splice, int helper)
{
	struct job *job = container_of(splice, struct job, splice);

	switch (helper) {
	case BPF_FUNC_perf_event_output:
	case BPF_FUNC_skb_output:
	case BPF_FUNC_xdp_output:
		return job->first_array >= 0;
	case BPF_FUNC_ringbuf_output:
	case BPF_FUNC_ringbuf_reserve:
	case BPF_FUNC_ringbuf_reserve_dynptr:
		return job->first_ring >= 0;
	default:
		return false;
	}
}

static void job__emit_call(struct bpf_splice *splice, struct bpf_code *code, int helper, int slots)
{
	struct site site = {
		.job	= container_of(splice, struct job, splice),
		.code	= code,
		.helper	= helper,
		.first	= slots,
		.map	= slots + 8,
		.flags	= slots + 16,
		.data	= slots + 24,
		.size	= slots + 32,
		.cell	= slots + 40,
	};

	if (helper == BPF_FUNC_ringbuf_output)
		guard_ring_output(&site);
	else if (helper == BPF_FUNC_ringbuf_reserve || helper == BPF_FUNC_ringbuf_reserve_dynptr)
		guard_ring_reserve(&site, helper == BPF_FUNC_ringbuf_reserve_dynptr);
	else if (splice->stack)
		guard_event_output(&site);
	else
		guard_event_output_in_place(&site);
	bpf_code__place(code, &site.done);
}

/* Run the program only in the tasks that are recorded. */
static void job__emit_entry(struct bpf_splice *splice, struct bpf_code *code)
{
	struct job *job = container_of(splice, struct job, splice);
	struct bpf_label other = {}, body = {};

	EMIT(code, BPF_MOV64_REG(BPF_REG_6, BPF_REG_1));
	bpf_tasks__emit_check(job->guard->tasks, code, -8, &other);
	EMIT(code, BPF_MOV64_REG(BPF_REG_1, BPF_REG_6));
	JUMP(code, &body);

	bpf_code__place(code, &other);
	EMIT(code, BPF_MOV64_IMM(BPF_REG_0, job->idle_result), BPF_EXIT_INSN());
	bpf_code__place(code, &body);
}

/* The result with which @prog has no effect, or -1 if it might be one that decides things. */
static int idle_result(struct bpf_program *prog)
{
	enum bpf_attach_type attach = bpf_program__expected_attach_type(prog);
	enum bpf_prog_type type = bpf_program__type(prog);

	if (type == BPF_PROG_TYPE_TRACEPOINT || type == BPF_PROG_TYPE_PERF_EVENT)
		return 1;
	if (type == BPF_PROG_TYPE_KPROBE)
		return !attach;
	if (type == BPF_PROG_TYPE_RAW_TRACEPOINT ||
	    (type == BPF_PROG_TYPE_TRACING && attach != BPF_MODIFY_RETURN))
		return 0;
	return -1;
}

/* Guard a program that leaves no room on the stack at its start, when all of that is free. */
static int job__do_without_stack(struct job *job, struct bpf_program *prog)
{
	if (job->first_ring >= 0)
		return -ENOSPC;

	job->splice.stack = 0;
	if (bpf_tasks__is_all(job->guard->tasks))
		return 0;

	job->splice.emit_entry = job__emit_entry;
	job->idle_result = idle_result(prog);
	return job->idle_result < 0 ? -ENOSPC : 0;
}

static bool program__names_map(struct bpf_program *prog, int fd)
{
	const struct bpf_insn *insns = bpf_program__insns(prog);

	for (size_t i = 0; i < bpf_program__insn_cnt(prog); i++) {
		if (insns[i].code == (BPF_LD | BPF_IMM | BPF_DW) &&
		    insns[i].src_reg == BPF_PSEUDO_MAP_FD && insns[i].imm == fd)
			return true;
	}
	return false;
}

static bool job__has_calls(struct job *job, struct bpf_program *prog)
{
	const struct bpf_insn *insns = bpf_program__insns(prog);

	for (size_t i = 0; i < bpf_program__insn_cnt(prog); i++) {
		if (insns[i].code == (BPF_JMP | BPF_CALL) && !insns[i].src_reg &&
		    job__replaces(&job->splice, insns[i].imm))
			return true;
	}
	return false;
}

int bpf_guard__apply(struct bpf_guard *guard, struct bpf_program *prog)
{
	struct job job = {
		.splice = {
			.replaces	= job__replaces,
			.emit_call	= job__emit_call,
			.stack		= BPF_GUARD_STACK,
		},
		.guard		= guard,
		.reaches	= calloc(guard->nr_maps, sizeof(bool)),
		.first_array	= -1,
		.first_ring	= -1,
	};
	int err = 0;

	if (!job.reaches)
		return -ENOMEM;

	for (int i = guard->nr_maps - 1; i >= 0; i--) {
		job.reaches[i] = guard->has_map_of_maps ||
				 program__names_map(prog, guard->maps[i].fd);
		if (job.reaches[i] && guard->maps[i].is_ring)
			job.first_ring = i;
		else if (job.reaches[i])
			job.first_array = i;
	}

	if (job__has_calls(&job, prog)) {
		if (!bpf_splice__fits(&job.splice, prog))
			err = job__do_without_stack(&job, prog);
		err = err ?: bpf_splice__apply(&job.splice, prog);
	}
	free(job.reaches);
	return err ?: job.splice.emit_entry ? BPF_GUARD_TARGET_ONLY : 0;
}
