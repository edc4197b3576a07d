// SPDX-License-Identifier: GPL-2.0
/*
 * graph_keep_slow and graph_keep_errors: record the graph of an outermost call
 * only if it turns out to be slow, or to fail.
 *
 * Until it returns, the call's events are held in a "tree", a chain of blocks
 * that the task borrows from its instance. They are then copied to the ring
 * buffer, or forgotten. If no block is free, or the chain gets too long, or the
 * task exits, they are all recorded. So a call may be kept that need not have
 * been, but none is dropped that should have been kept, and none is kept in part.
 *
 * Only its owner touches a tree, and with interrupts off. NMIs are not traced.
 * The exception is when tracing is turned off: the trees are then frozen, which
 * keeps their owners away, and those of the calls under way are recorded.
 */
#include <linux/err.h>
#include <linux/pid_namespace.h>
#include <linux/sizes.h>
#include <linux/slab.h>
#include <linux/smp.h>
#include <linux/trace_clock.h>

#include <trace/events/sched.h>

#include "trace_graph_keep.h"
#include "trace_graph_pool.h"

/* In the task variable: the outermost call's depth, and the first block's id plus one. */
#define ROOT_DEPTH_MASK	GENMASK(17, 10)
#define TREE_MASK	GENMASK(31, 18)
/* In a call, but with no tree. */
#define NO_TREE		FIELD_MAX(TREE_MASK)

/* A tree is recorded with interrupts off, so it cannot be of any size. */
#define MAX_TREE_BLOCKS	(SZ_256K / GRAPH_BLOCK_SIZE)

/**
 * struct graph_tree - the events of one outermost call
 * @first:	The block whose data begins with this structure.
 * @last:	The block that events are added to.
 * @stolen:	The time spent in emptying the blocks, which the calls are not charged.
 * @began:	When the outermost call was entered.
 * @latest:	When a call was last entered or left.
 * @pid:	The owner's, which may be gone by the time that a frozen tree is recorded.
 * @cpu:	Where the outermost call was entered.
 * @nr_blocks:	The length of the chain.
 * @spilled:	Some events have been recorded, so the rest must be.
 * @recording:	They are being recorded, and what that calls is not traced.
 *
 * Each event is a long that gives its size, and then a trace entry.
 */
struct graph_tree {
	struct graph_block	*first;
	struct graph_block	*last;
	u64			stolen;
	u64			began;
	u64			latest;
	pid_t			pid;
	unsigned int		cpu;
	unsigned int		nr_blocks;
	bool			spilled;
	bool			recording;
};

/**
 * struct graph_trees - what an instance has while it keeps calls
 * @pool:	Its blocks.
 * @frozen:	No task may touch its tree, or borrow one.
 * @idle_tree:	For each CPU, the TREE_MASK value that its idle task had last.
 */
struct graph_trees {
	struct graph_pool	*pool;
	bool			frozen;
	unsigned int		idle_tree[];
};

void graph_record_event(struct trace_array *tr, const struct trace_entry *entry, size_t size)
{
	struct trace_buffer *buffer = tr->array_buffer.buffer;
	struct ring_buffer_event *event = ring_buffer_lock_reserve(buffer, size);

	if (!event)
		return;

	memcpy(ring_buffer_event_data(event), entry, size);
	__buffer_unlock_commit(buffer, event);
}

static size_t held_size(size_t size)
{
	return sizeof(long) + ALIGN(size, sizeof(long));
}

/* Forget the events, and give back every block but the first. */
static void empty_tree(struct graph_pool *pool, struct graph_tree *tree)
{
	struct graph_block *block, *next;

	for (block = tree->first->next; block; block = next) {
		next = block->next;
		graph_pool_put(pool, block);
	}

	tree->first->next = NULL;
	tree->first->used = sizeof(*tree);
	tree->last = tree->first;
	tree->nr_blocks = 1;
}

static void record_tree(struct trace_array *tr, struct graph_tree *tree)
{
	unsigned int offset = sizeof(*tree);

	WRITE_ONCE(tree->recording, true);
	for (struct graph_block *block = tree->first; block; block = block->next, offset = 0) {
		while (offset < block->used) {
			unsigned long *event = (void *)block->data + offset;

			graph_record_event(tr, (void *)(event + 1), *event);
			offset += held_size(*event);
		}
	}
	WRITE_ONCE(tree->recording, false);
}

static bool extend_tree(struct graph_pool *pool, struct graph_tree *tree)
{
	struct graph_block *block;

	if (tree->spilled || tree->nr_blocks == MAX_TREE_BLOCKS)
		return false;

	block = graph_pool_get(pool);
	if (!block)
		return false;

	block->used = 0;
	block->next = NULL;
	tree->last->next = block;
	tree->last = block;
	tree->nr_blocks++;

	return true;
}

static void hold_event(struct trace_array *tr, struct graph_tree *tree,
		       const struct trace_entry *entry, size_t size)
{
	struct graph_pool *pool = tr->graph_trees->pool;
	unsigned long *event;

	if (!tree) {
		graph_record_event(tr, entry, size);
		return;
	}

	if (tree->last->used + held_size(size) > GRAPH_BLOCK_SIZE - sizeof(*tree->last) &&
	    !extend_tree(pool, tree)) {
		u64 start = trace_clock_local();

		record_tree(tr, tree);
		empty_tree(pool, tree);
		tree->spilled = true;
		tree->stolen += trace_clock_local() - start;
	}

	event = (void *)tree->last->data + tree->last->used;
	*event = size;
	memcpy(event + 1, entry, size);
	tree->last->used += held_size(size);
}

/* With interrupts off, a false result holds until they are on again. */
static bool is_frozen(struct graph_trees *trees)
{
	return READ_ONCE(trees->frozen);
}

/* The tree that a TREE_MASK value stands for, if the current task still has it. */
static struct graph_tree *own_tree(struct graph_trees *trees, unsigned int value)
{
	struct graph_block *block = graph_pool_find(trees->pool, value - 1);

	return block && READ_ONCE(block->owner) == current ? (void *)block->data : NULL;
}

static struct graph_tree *current_tree(struct graph_trees *trees, unsigned long task_var)
{
	return own_tree(trees, FIELD_GET(TREE_MASK, task_var));
}

static void give_back_tree(struct graph_trees *trees, struct graph_tree *tree)
{
	empty_tree(trees->pool, tree);
	graph_pool_put(trees->pool, tree->first);
}

/* Returns a value for TREE_MASK. */
static unsigned int borrow_tree(struct graph_trees *trees)
{
	unsigned int *idle_tree = &trees->idle_tree[raw_smp_processor_id()];
	struct graph_block *block;
	struct graph_tree *tree;

	BUILD_BUG_ON(GRAPH_POOL_MAX_BLOCKS >= NO_TREE);

	/* It may be too late for graph_keep_task_exit() to take it back. */
	if (current->flags & PF_EXITING)
		return NO_TREE;

	/* The call that took this CPU offline never returned. */
	tree = !current->pid ? own_tree(trees, *idle_tree) : NULL;
	if (tree)
		give_back_tree(trees, tree);

	block = graph_pool_get(trees->pool);
	if (!block)
		return NO_TREE;

	tree = (void *)block->data;
	*tree = (struct graph_tree){
		.first	= block,
		.pid	= current->pid,
		.cpu	= raw_smp_processor_id(),
	};
	block->next = NULL;
	empty_tree(trees->pool, tree);
	WRITE_ONCE(block->owner, current);

	if (!current->pid)
		*idle_tree = block->id + 1;

	return block->id + 1;
}

static u64 tree_clock(struct graph_tree *tree)
{
	return trace_clock_local() - (tree ? tree->stolen : 0);
}

/* The time of an entry or a return. */
static u64 stamp_tree(struct graph_tree *tree)
{
	u64 now = tree_clock(tree);

	if (tree) {
		tree->began = tree->began ?: now;
		tree->latest = now;
	}

	return now;
}

/* Fill in what the graph tracer would have recorded, and return its size. */
static size_t make_entry(struct trace_array *tr, struct ftrace_graph_ent_entry *entry,
			 struct ftrace_graph_ent *trace, struct ftrace_regs *fregs)
{
	u32 flags = tr->current_trace_flags->val;
	size_t size = sizeof(*entry);

	tracing_generic_entry_update(&entry->ent, TRACE_GRAPH_ENT, tracing_gen_ctx());
	entry->graph_ent = *trace;

#ifdef CONFIG_FUNCTION_GRAPH_RETADDR
	if (flags & TRACE_GRAPH_PRINT_RETADDR) {
		struct fgraph_retaddr_ent_entry *rentry = (void *)entry;

		rentry->ent.type = TRACE_GRAPH_RETADDR_ENT;
		rentry->graph_rent.retaddr = ftrace_graph_top_ret_addr(current);
		size = sizeof(*rentry);
	}
#endif

	if (!fregs || !(flags & TRACE_GRAPH_ARGS))
		return size;

#ifdef CONFIG_HAVE_FUNCTION_ARG_ACCESS_API
	for (int i = 0; i < FTRACE_REGS_MAX_ARGS; i++)
		FGRAPH_ENTRY_ARGS(entry)[i] = ftrace_regs_get_argument(fregs, i);
#endif

	return size + FTRACE_REGS_MAX_ARGS * sizeof(long);
}

/* Returns whether the call is being traced, and if so sets @calltime. */
bool graph_keep_entry(struct trace_array *tr, unsigned long *task_var,
		      struct ftrace_graph_ent *trace, struct ftrace_regs *fregs, u64 *calltime)
{
	unsigned long words[DIV_ROUND_UP(sizeof(struct fgraph_retaddr_ent_entry), sizeof(long)) +
			    FTRACE_REGS_MAX_ARGS];
	struct ftrace_graph_ent_entry *entry = (void *)words;
	bool outermost = !(*task_var & TREE_MASK);
	struct graph_tree *tree;
	unsigned long flags;
	bool traced;
	size_t size;

	if (in_nmi() || (outermost && !tracer_tracing_is_on(tr)))
		return false;

	size = make_entry(tr, entry, trace, fregs);

	raw_local_irq_save(flags);

	if (is_frozen(tr->graph_trees)) {
		raw_local_irq_restore(flags);
		return false;
	}

	if (outermost)
		*task_var |= FIELD_PREP(TREE_MASK, borrow_tree(tr->graph_trees)) |
			     FIELD_PREP(ROOT_DEPTH_MASK, trace->depth);

	tree = current_tree(tr->graph_trees, *task_var);
	traced = !tree || !READ_ONCE(tree->recording);
	if (traced) {
		hold_event(tr, tree, &entry->ent, size);
		*calltime = stamp_tree(tree);
	}

	raw_local_irq_restore(flags);

	return traced;
}

/* An event of another kind, which is to share the fate of the call that it is in. */
void graph_keep_event(struct trace_array *tr, unsigned long task_var,
		      const struct trace_entry *entry, size_t size)
{
	struct graph_tree *tree;
	unsigned long flags;

	if (in_nmi())
		return;

	raw_local_irq_save(flags);

	if (!is_frozen(tr->graph_trees)) {
		tree = current_tree(tr->graph_trees, task_var);
		if (!tree || !READ_ONCE(tree->recording))
			hold_event(tr, tree, entry, size);
	}

	raw_local_irq_restore(flags);
}

static bool is_wanted(struct trace_array *tr, struct ftrace_graph_ret_entry *entry)
{
#ifdef CONFIG_FUNCTION_GRAPH_RETVAL
	/* The rest of the register means nothing if the function returns an int. */
	if (tr->graph_keep_errors && IS_ERR_VALUE((long)(int)entry->ret.retval))
		return true;
#endif

	return tr->graph_keep_slow && entry->rettime - entry->calltime >= tr->graph_keep_slow;
}

void graph_keep_return(struct trace_array *tr, unsigned long *task_var,
		       struct ftrace_graph_ret *trace, u64 calltime)
{
	struct ftrace_graph_ret_entry entry = { .ret = *trace, .calltime = calltime };
	struct graph_tree *tree = NULL;
	unsigned long flags;

	tracing_generic_entry_update(&entry.ent, TRACE_GRAPH_RET, tracing_gen_ctx());

	raw_local_irq_save(flags);

	if (!is_frozen(tr->graph_trees)) {
		tree = current_tree(tr->graph_trees, *task_var);
		entry.rettime = stamp_tree(tree);
		hold_event(tr, tree, &entry.ent, sizeof(entry));
	}

	if (trace->depth <= FIELD_GET(ROOT_DEPTH_MASK, *task_var)) {
		if (tree && (tree->spilled || is_wanted(tr, &entry)))
			record_tree(tr, tree);
		*task_var &= ~(TREE_MASK | ROOT_DEPTH_MASK);
		if (tree)
			give_back_tree(tr->graph_trees, tree);
	}

	raw_local_irq_restore(flags);
}

/* A task that exits from inside a call will never return from it. */
static void graph_keep_task_exit(void *data, struct task_struct *task, bool group_dead)
{
	struct trace_array *tr = data;
	struct graph_tree *tree;

	if (!current->ret_stack)
		return;

	guard(irqsave)();

	if (is_frozen(tr->graph_trees))
		return;

	tree = current_tree(tr->graph_trees, *fgraph_get_task_var(tr->gops));
	if (tree) {
		record_tree(tr, tree);
		give_back_tree(tr->graph_trees, tree);
	}
}

struct open_call {
	struct trace_array	*tr;
	struct graph_tree	*tree;
	/* When the trace ended, by the tree's clock. */
	u64			end;
};

/* Its events get the time stamp of this moment, so a last one says how long it has taken. */
static void record_open_call(void *data)
{
	DEFINE_RAW_FLEX(struct print_entry, entry, buf, 96);
	struct open_call *call = data;
	struct graph_tree *tree = call->tree;
	/* Each CPU has a clock of its own. */
	u64 end = max(call->end, tree->latest);
	struct task_struct *task;
	int len;

	tracing_generic_entry_update(&entry->ent, TRACE_PRINT, 0);
	entry->ent.pid = tree->pid;
	entry->ip = _THIS_IP_;
	len = scnprintf(entry->buf, STACK_FLEX_ARRAY_SIZE(entry, buf),
			"still running: total_ns=%llu since_last_event_ns=%llu\n",
			end - tree->began, end - tree->latest);

	/* A name is saved only after an event, and the task may have had none recorded. */
	guard(rcu)();
	task = find_task_by_pid_ns(tree->pid, &init_pid_ns);
	if (task)
		trace_save_cmdline(task);

	record_tree(call->tr, tree);
	graph_record_event(call->tr, &entry->ent, struct_size(entry, buf, len + 1));
}

/*
 * Tracing is about to be turned off. Record the calls under way that are slow
 * already, or may yet fail. Nothing more is traced until graph_keep_thaw().
 */
void graph_keep_flush(struct trace_array *tr)
{
	struct graph_trees *trees = tr->graph_trees;
	struct graph_block *block;
	u64 now;

	WRITE_ONCE(trees->frozen, true);
	kick_all_cpus_sync();
	now = trace_clock_local();

	for (unsigned int id = 0; (block = graph_pool_find(trees->pool, id)); id++) {
		struct graph_tree *tree = (void *)block->data;
		struct open_call call = { tr, tree };

		if (!block->owner)
			continue;

		call.end = now - tree->stolen;
		if (!tree->spilled && !tr->graph_keep_errors &&
		    call.end < tree->began + tr->graph_keep_slow)
			continue;

		/* So that tracing_cpumask applies, and one buffer does not get them all. */
		if (smp_call_function_single(tree->cpu, record_open_call, &call, true)) {
			guard(irqsave)();
			record_open_call(&call);
		}
		cond_resched();
	}

	graph_pool_put_all(trees->pool);
	/* Every CPU is to see that its tasks have lost their trees, before it sees the thaw. */
	kick_all_cpus_sync();
}

void graph_keep_thaw(struct trace_array *tr)
{
	WRITE_ONCE(tr->graph_trees->frozen, false);
}

/* Before the tracer is registered. */
int graph_keep_start(struct trace_array *tr)
{
	return register_trace_sched_process_exit(graph_keep_task_exit, tr);
}

/* After it has been unregistered. Calls that are under way are forgotten. */
void graph_keep_stop(struct trace_array *tr)
{
	unregister_trace_sched_process_exit(graph_keep_task_exit, tr);
	tracepoint_synchronize_unregister();
	synchronize_rcu_tasks_rude();

	graph_pool_put_all(tr->graph_trees->pool);
}

static struct graph_trees *alloc_trees(void)
{
	struct graph_trees *trees = kzalloc_flex(*trees, idle_tree, nr_cpu_ids);

	if (!trees)
		return NULL;

	trees->pool = graph_pool_alloc();
	if (!trees->pool) {
		kfree(trees);
		return NULL;
	}

	return trees;
}

void graph_keep_free(struct trace_array *tr)
{
	if (!tr->graph_trees)
		return;

	graph_pool_free(tr->graph_trees->pool);
	kfree(tr->graph_trees);
	tr->graph_trees = NULL;
}

static int update_keep(struct trace_array *tr, u64 slow, bool errors)
{
	int ret = 0;

	lockdep_assert_held(&trace_types_lock);

	if (slow == tr->graph_keep_slow && errors == tr->graph_keep_errors)
		return 0;

	if (!tr->graph_trees)
		tr->graph_trees = alloc_trees();
	if (!tr->graph_trees)
		return -ENOMEM;

	tr->graph_keep_slow = slow;
	tr->graph_keep_errors = errors;

	if (tr->current_trace->update_thresh)
		ret = tr->current_trace->update_thresh(tr);

	if (!graph_keep_wanted(tr))
		graph_keep_free(tr);

	return ret;
}

static ssize_t keep_slow_read(struct file *filp, char __user *ubuf, size_t cnt, loff_t *ppos)
{
	struct trace_array *tr = filp->private_data;

	return tracing_nsecs_read(&tr->graph_keep_slow, ubuf, cnt, ppos);
}

static ssize_t keep_slow_write(struct file *filp, const char __user *ubuf, size_t cnt,
			       loff_t *ppos)
{
	struct trace_array *tr = filp->private_data;
	ssize_t ret;
	u64 slow;

	ret = tracing_nsecs_write(&slow, ubuf, cnt, ppos);
	if (ret < 0)
		return ret;

	guard(mutex)(&trace_types_lock);

	return update_keep(tr, slow, tr->graph_keep_errors) ?: ret;
}

static const struct file_operations keep_slow_fops = {
	.open		= tracing_open_generic_tr,
	.read		= keep_slow_read,
	.write		= keep_slow_write,
	.llseek		= generic_file_llseek,
	.release	= tracing_release_generic_tr,
};

static ssize_t keep_errors_read(struct file *filp, char __user *ubuf, size_t cnt, loff_t *ppos)
{
	struct trace_array *tr = filp->private_data;

	return simple_read_from_buffer(ubuf, cnt, ppos, tr->graph_keep_errors ? "1\n" : "0\n", 2);
}

static ssize_t keep_errors_write(struct file *filp, const char __user *ubuf, size_t cnt,
				 loff_t *ppos)
{
	struct trace_array *tr = filp->private_data;
	bool errors;
	int ret;

	ret = kstrtobool_from_user(ubuf, cnt, &errors);
	if (ret)
		return ret;

	guard(mutex)(&trace_types_lock);

	return update_keep(tr, tr->graph_keep_slow, errors) ?: (ssize_t)cnt;
}

static const struct file_operations keep_errors_fops = {
	.open		= tracing_open_generic_tr,
	.read		= keep_errors_read,
	.write		= keep_errors_write,
	.llseek		= generic_file_llseek,
	.release	= tracing_release_generic_tr,
};

void graph_keep_create_files(struct trace_array *tr, struct dentry *parent)
{
	trace_create_file("graph_keep_slow", TRACE_MODE_WRITE, parent, tr, &keep_slow_fops);

	if (IS_ENABLED(CONFIG_FUNCTION_GRAPH_RETVAL))
		trace_create_file("graph_keep_errors", TRACE_MODE_WRITE, parent, tr,
				  &keep_errors_fops);
}
