// SPDX-License-Identifier: GPL-2.0
/* Choose the rule for an address in one ELF file, and remember it. */
#include "file.h"

#include <gelf.h>
#include <stdlib.h>
#include <linux/kernel.h>
#include <linux/zalloc.h>

#include "arm-unwind.h"
#include "cfi.h"
#include "code.h"
#include "exidx.h"
#include "insn.h"
#include "util/debug.h"
#include "util/dso.h"
#include "util/hashmap.h"
#include "util/load-segments.h"
#include "util/map.h"
#include "util/maps.h"
#include "util/thread.h"

#define MAX_TEXTS	16
#define MAX_CODE_SIZE	(64 << 20)

#define NR_EXIT		1
#define NR_SIGRETURN	119
#define NR_RT_SIGRETURN	173

struct range {
	u32 start, end;
};

struct arm_file {
	/* The dso owns this, so these are borrowed from the last caller of arm_file__get(). */
	struct dso *dso;
	struct machine *machine;
	u32 entry;
	struct arm_exidx exidx;
	struct range texts[MAX_TEXTS];
	int nr_texts;
	struct hashmap codes;		/* struct arm_code, by its start */
	struct hashmap returns;		/* struct arm_site, by its address */
	struct hashmap interruptions;	/* the same */
};

static size_t address_hash(long key, void *ctx __maybe_unused)
{
	return key;
}

static bool address_equal(long a, long b, void *ctx __maybe_unused)
{
	return a == b;
}

static void add_text(struct arm_file *file, u64 start, u64 size)
{
	if (file->nr_texts < MAX_TEXTS && size && start + size < UINT_MAX)
		file->texts[file->nr_texts++] = (struct range){ (start + 1) & ~1u,
								(start + size) & ~1u };
}

static void read_headers(struct arm_file *file, Elf *elf)
{
	Elf_Scn *scn = NULL;
	bool has_sections;
	GElf_Ehdr ehdr;
	GElf_Phdr phdr;
	GElf_Shdr shdr;

	if (!gelf_getehdr(elf, &ehdr) || ehdr.e_machine != EM_ARM)
		return;
	file->entry = ehdr.e_entry;

	while ((scn = elf_nextscn(elf, scn)) && gelf_getshdr(scn, &shdr)) {
		if (shdr.sh_type == SHT_PROGBITS && (shdr.sh_flags & SHF_EXECINSTR))
			add_text(file, shdr.sh_addr, shdr.sh_size);
	}

	/* sstrip leaves no sections. A segment has constants as well as code. */
	has_sections = file->nr_texts;
	for (int i = 0; i < ehdr.e_phnum && gelf_getphdr(elf, i, &phdr); i++) {
		if (phdr.p_type == PT_ARM_EXIDX)
			file->exidx = (struct arm_exidx){ phdr.p_vaddr, phdr.p_filesz / 8 };
		if (phdr.p_type == PT_LOAD && (phdr.p_flags & PF_X) && !has_sections)
			add_text(file, phdr.p_vaddr, phdr.p_filesz);
	}
}

static void open_file(struct arm_file *file)
{
	Elf *elf;
	int fd;

	if (dso__no_data(file->dso) || !dso__data_get_fd(file->dso, file->machine, &fd))
		return;

	elf = elf_begin(fd, ELF_C_READ, NULL);
	read_headers(file, elf);
	elf_end(elf);
	dso__data_put_fd(file->dso);
}

/* @dso has been loaded. Returns NULL unless a file or a debug file was found for it. */
struct arm_file *arm_file__get(struct dso *dso, struct machine *machine)
{
	struct arm_file *file = *dso__arm_file(dso);

	if (!file && dso__segments(dso))
		file = zalloc(sizeof(*file));
	if (!file)
		return NULL;

	file->dso = dso;
	file->machine = machine;
	if (!*dso__arm_file(dso)) {
		*dso__arm_file(dso) = file;
		hashmap__init(&file->codes, address_hash, address_equal, NULL);
		hashmap__init(&file->returns, address_hash, address_equal, NULL);
		hashmap__init(&file->interruptions, address_hash, address_equal, NULL);
		open_file(file);
	}
	return file;
}

/* The file that @map is of, and in @addr the link-time address of @ip. */
struct arm_file *arm_file__of_map(struct map *map, struct thread *thread, u32 ip, u32 *addr)
{
	map__load(map);
	*addr = map__rip_2objdump(map, map__map_ip(map, ip));
	return arm_file__get(map__dso(map), maps__machine(thread__maps(thread)));
}

static void free_sites(struct hashmap *sites)
{
	struct hashmap_entry *entry;
	size_t bucket;

	hashmap__for_each_entry(sites, entry, bucket)
		free(entry->pvalue);
	hashmap__clear(sites);
}

void dso__free_arm_file(struct dso *dso)
{
	struct arm_file *file = *dso__arm_file(dso);
	struct hashmap_entry *entry;
	size_t bucket;

	if (!file)
		return;

	hashmap__for_each_entry(&file->codes, entry, bucket)
		arm_code__delete(entry->pvalue);
	hashmap__clear(&file->codes);
	free_sites(&file->returns);
	free_sites(&file->interruptions);
	zfree(dso__arm_file(dso));
}

bool arm_file__read(struct arm_file *file, u32 addr, void *buf, size_t size)
{
	u64 offset;

	return file->nr_texts &&
	       load_segments__to_offset(dso__segments(file->dso), addr, &offset) &&
	       dso__data_read_offset(file->dso, file->machine, offset, buf, size) == (ssize_t)size;
}

static const struct range *find_text(const struct arm_file *file, u32 addr)
{
	for (int i = 0; i < file->nr_texts; i++) {
		if (addr >= file->texts[i].start && addr < file->texts[i].end)
			return &file->texts[i];
	}
	return NULL;
}

static struct arm_code *read_code(struct arm_file *file, struct range range)
{
	u32 size = range.end - range.start;
	struct arm_code *code = NULL;
	u8 *bytes = size <= MAX_CODE_SIZE ? malloc(size) : NULL;

	if (bytes && arm_file__read(file, range.start, bytes, size))
		code = arm_code__new(range.start, size);

	if (code) {
		code->text_start = UINT_MAX;
		for (int i = 0; i < file->nr_texts; i++) {
			code->text_start = min(code->text_start, file->texts[i].start);
			code->text_end = max(code->text_end, file->texts[i].end);
		}
		code->bytes = bytes;
		arm_code__sweep(code, file->entry);
		code->bytes = NULL;
	}
	free(bytes);
	return code;
}

/* A function starts at each entry of .ARM.exidx, so only the code between two is read. */
static const struct arm_code *find_code(struct arm_file *file, u32 addr)
{
	const struct range *text = find_text(file, addr);
	struct arm_code *code;
	struct range range;

	if (!text)
		return NULL;

	range = *text;
	arm_exidx__find(file, &file->exidx, addr, &range.start, &range.end);
	if (hashmap__find(&file->codes, range.start, &code))
		return code;

	code = read_code(file, range);
	if (hashmap__add(&file->codes, range.start, code)) {
		arm_code__delete(code);
		return NULL;
	}
	return code;
}

static bool rule_from_code(struct arm_file *file, u32 addr, struct arm_rule *rule)
{
	const struct arm_code *code = find_code(file, addr);
	const struct arm_rule *found = code ? arm_code__rule(code, addr) : NULL;

	if (found)
		*rule = *found;
	return found;
}

bool arm_file__is_thumb(struct arm_file *file, u32 addr)
{
	const struct arm_code *code = find_code(file, addr);

	return code && arm_code__is_thumb(code, addr);
}

static void decode(struct arm_file *file, u32 addr, struct arm_insn *insn)
{
	size_t size = 4;
	u8 bytes[4];

	while (size && !arm_file__read(file, addr & ~1u, bytes, size))
		size -= 2;
	arm_insn__decode(insn, addr, bytes, size);
}

/* The number of the system call that the code at @addr makes straight away, or -1. */
static int syscall_at(struct arm_file *file, u32 addr)
{
	struct arm_insn number, call;

	decode(file, addr, &number);
	if (number.op != ARM_OP_CONSTANT || number.rd != ARM_R7)
		return -1;

	decode(file, addr + number.size, &call);
	return call.op == ARM_OP_SYSCALL ? number.imm : -1;
}

static bool is_sigreturn(int nr)
{
	return nr == NR_SIGRETURN || nr == NR_RT_SIGRETURN;
}

static bool follows_call(struct arm_file *file, u32 addr)
{
	struct arm_insn insn;

	for (u32 size = 2; size <= 4; size += 2) {
		decode(file, addr - size, &insn);
		if (insn.op == ARM_OP_CALL && insn.size == size)
			return true;
	}

	/* mov lr, pc */
	decode(file, addr - 8, &insn);
	return insn.op == ARM_OP_ADDRESS && insn.rd == ARM_LR && insn.target == addr;
}

/* Assembly code can have a table entry that says nothing of what it pushes. */
static bool survives_call(const struct arm_rule *rule)
{
	return !(rule->in_reg & BIT(ARM_LR)) || rule->where[ARM_LR] != ARM_LR;
}

/* The tables were written for calls, so they come before what the code shows. */
static void examine_return(struct arm_file *file, u32 addr, struct arm_site *site)
{
	struct arm_rule *rule = &site->rule;
	u32 call = (addr & ~1u) - 2;
	int nr = syscall_at(file, addr);

	if (is_sigreturn(nr))
		site->type = ARM_SITE_SIGRETURN;
	else if (file->nr_texts && !follows_call(file, addr))
		site->type = ARM_SITE_OTHER;
	else if (nr == NR_EXIT)
		site->type = ARM_SITE_THREAD_EXIT;
	else
		site->type = ARM_SITE_AFTER_CALL;

	if (site->type == ARM_SITE_AFTER_CALL)
		site->has_rule = (arm_cfi__rule(file->dso, call, rule) && survives_call(rule)) ||
				 (arm_exidx__rule(file, &file->exidx, call, rule) &&
				  survives_call(rule)) ||
				 rule_from_code(file, call, rule);
}

/* Returns the address just past a system call at @addr, or 0. */
static u32 end_of_syscall(struct arm_file *file, u32 addr)
{
	struct arm_insn insn;

	decode(file, addr, &insn);
	return insn.op == ARM_OP_SYSCALL && insn.cond == ARM_COND_ALWAYS ? addr + insn.size : 0;
}

/*
 * A sample does not say which instruction set it is in. One that was taken in the
 * kernel is just past the system call.
 */
static enum arm_site_type interruption_type(struct arm_file *file, u32 addr)
{
	enum arm_site_type type = ARM_SITE_OTHER;

	for (u32 start = addr - 8; start != addr + 2; start++) {
		u32 end = end_of_syscall(file, start);

		if (end && (end & ~1u) <= addr)
			type = ARM_SITE_AFTER_SYSCALL;
		if (is_sigreturn(syscall_at(file, start)) &&
		    addr <= ((end_of_syscall(file, start + 4) ?: start + 4) & ~1u))
			return ARM_SITE_SIGRETURN;
	}
	return type;
}

/*
 * A sample or a signal can come at any instruction. .ARM.exidx is wrong in a
 * prologue or an epilogue, and Clang's .debug_frame is wrong in an epilogue, so
 * here the code comes first.
 */
static void examine_interruption(struct arm_file *file, u32 addr, struct arm_site *site)
{
	site->type = interruption_type(file, addr);
	site->has_rule = rule_from_code(file, addr, &site->rule) ||
			 arm_cfi__rule(file->dso, addr, &site->rule);
}

static const struct arm_site *
find_site(struct arm_file *file, struct hashmap *sites, u32 addr,
	  void (*examine)(struct arm_file *file, u32 addr, struct arm_site *site))
{
	struct arm_site *site;

	if (hashmap__find(sites, addr, &site))
		return site;

	site = zalloc(sizeof(*site));
	if (!site || hashmap__add(sites, addr, site)) {
		free(site);
		return NULL;
	}
	examine(file, addr, site);
	return site;
}

/* @addr has bit 0 set in Thumb code. */
const struct arm_site *arm_file__return_site(struct arm_file *file, u32 addr)
{
	return find_site(file, &file->returns, addr, examine_return);
}

const struct arm_site *arm_file__interrupted_site(struct arm_file *file, u32 addr)
{
	return find_site(file, &file->interruptions, addr, examine_interruption);
}
