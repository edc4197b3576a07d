# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# The kernel survives kprobes on what handling, arming and removing a kprobe call.
# machines: arm
# fails-on-stock: arm
# qemu: --append rcupdate.rcu_expedited=1
# shellcheck source=tests/suites/arm-kprobes/probe-lib.sh
. /mnt/probe-lib.sh

places '_raw_spin_(un)?lock(_irqsave|_irqrestore)?|preempt_count_(add|sub)|__rcu_read_(un)?lock' > /tmp/places
survives locks < /tmp/places
at_least 'which were hit' 1000 "$(cat $PROBES/nr_hits)"

places 'multi_cpu_stop|stop_machine_yield|rcu_momentary_eqs|__set_fixmap|v7_coherent_kern_range|memcpy' > /tmp/places
survives patching < /tmp/places

# With KASAN, the handler of a breakpoint calls these too.
if has_config KASAN; then
	places '__asan_(load|store)[0-9]*(_noabort)?|arch_local_save_flags|arch_irqs_disabled[a-z_]*' > /tmp/places
	at_least 'checks of memory, and helpers that were not inlined' 10 "$(wc -l < /tmp/places)"
	survives 'those' < /tmp/places
fi

# These run before a task has its mapping of module space, where a probe's data is.
helpers=$(sed -En 's/ T .*_(early_abort|late_abort|pabort)$//p' /proc/kallsyms | xargs)
at_least 'abort helpers' 2 "$(echo "$helpers" | wc -w)"
put $PROBES/add "$helpers"
same 'probes accepted in them' 0 "$(cat $PROBES/nr_probes)"

if has_config OPTPROBES; then
	template=$(sed -n 's/ . optprobe_template_entry$//p' /proc/kallsyms)
	put $PROBES/add "$(printf %x $((0x$template + 4))) $(places vfs_read)"
	survives 'the template of optimised probes' < /dev/null
fi

put set_ftrace_filter 'vfs_read do_undefinstr *kprobe*'
put current_tracer function_graph
put tracing_on 1
places 'ftrace_caller|ftrace_graph_func|function_graph_enter_regs|return_to_handler' > /tmp/places
survives 'the tracer' < /tmp/places
put current_tracer nop

# A breakpoint's entry and exit tell the irqsoff tracer, and read a per-CPU variable to do so.
if has_config IRQSOFF_TRACER; then
	put set_ftrace_filter ''
	put current_tracer irqsoff
	places 'preempt_schedule_notrace|trace_function|ring_buffer_(lock_reserve|unlock_commit)|sched_clock' > /tmp/places
	survives 'the irqsoff tracer' < /tmp/places
	put current_tracer nop
fi

if has_config DYNAMIC_FTRACE_WITH_CALL_OPS; then
	put $PROBES/add "$(printf %x $((0x$(places vfs_read | cut -d' ' -f1) - 4)))"
	same "probes accepted on the pointer in front of a function" 0 "$(cat $PROBES/nr_probes)"
fi

has_config CPU_32v6K || finish
put $PROBES/nr_refused 0
every=$(($(grep -c ^exclusive /mnt/disassembly) / 200 + 1))
put $PROBES/add "$(sed -n 's/^exclusive [^ ]* //p' /mnt/disassembly | awk "NR % $every == 0" | xargs)"
at_least 'refused between LDREX and STREX' 100 "$(cat $PROBES/nr_refused)"
same 'and accepted there' 0 "$(cat $PROBES/nr_probes)"
finish
