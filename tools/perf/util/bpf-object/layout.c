// SPDX-License-Identifier: GPL-2.0
/*
 * libbpf moves each access to a struct that has preserve_access_index, as those of
 * vmlinux.h do, to where the running kernel has the member. It does so inside a
 * record too. This gives such structs the same layout in the BTF that is saved.
 *
 * BTF does not have the attribute, so a struct is known by the CO-RE relocations
 * that name it. It keeps its size, since nothing moves what comes after it.
 */
#include "layout.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <bpf/btf.h>
#include <linux/bpf.h>
#include <linux/kernel.h>

#include "../btf-shape.h"
#include "../debug.h"
#include "../symbol.h"

#define KERNEL_BTF_DIR	"/sys/kernel/btf"
#define POINTER_SIZE	8

/* The start of .BTF.ext, and of each section's relocations in it. See btf.rst. */
struct ext_header {
	u16	magic;
	u8	version, flags;
	u32	size;
	u32	func_info_offset, func_info_size;
	u32	line_info_offset, line_info_size;
	u32	core_offset, core_size;
};

struct ext_section {
	u32 name, nr_relocations;
};

/* What is known of one of the object's types. */
struct usage {
	/* A relocation leads through it or to it. */
	bool	relocated;
	/* A program takes its ID, as for a tag. */
	bool	identified;
	bool	visited;
	/* A relocation steps over whole ones, as for p[1].member, and one does so to store. */
	bool	stepped, stepped_to_store;
	/* Bit i % 64 is set if a relocated instruction stores to member i. */
	u64	stored;
	/* The same if a relocation ends at an array there, and leaves the index to the program. */
	u64	indexed;
};

struct layout {
	const char		*path;
	const struct btf	*local;
	struct btf		*result, *vmlinux, *module;
	/* The one of the last two that has the struct in hand. */
	const struct btf	*kernel;
	struct usage		*usage;
};

/* A member, with those of anonymous structs and unions counted as their parent's. */
struct field {
	const char	*name;
	u32		type, bit_offset, bits;
	/* The index of the parent's member that it is, or is in. */
	u32		index;
};

struct fields {
	struct field	*at;
	u32		nr;
};

/* Skip typedefs and qualifiers. Gives void if they do not end. */
static u32 resolve(const struct btf *btf, u32 id)
{
	int resolved = btf__resolve_type(btf, id);

	return max(resolved, 0);
}

static const struct btf_type *resolved(const struct btf *btf, u32 id)
{
	return btf__type_by_id(btf, resolve(btf, id));
}

static Elf_Data *section_data(Elf *elf, const char *name)
{
	GElf_Ehdr ehdr;
	GElf_Shdr shdr;

	if (!name || !gelf_getehdr(elf, &ehdr))
		return NULL;
	return elf_getdata(elf_section_by_name(elf, &ehdr, &shdr, name, NULL), NULL);
}

static bool fills_first_argument(int helper)
{
	return helper == BPF_FUNC_get_current_comm || helper == BPF_FUNC_copy_from_user ||
	       helper == BPF_FUNC_probe_read || helper == BPF_FUNC_probe_read_str ||
	       helper == BPF_FUNC_probe_read_kernel || helper == BPF_FUNC_probe_read_kernel_str ||
	       helper == BPF_FUNC_probe_read_user || helper == BPF_FUNC_probe_read_user_str;
}

/* Is the relocated instruction at @offset a store, or does it give the offset for one? */
static bool is_store(Elf_Data *code, u32 offset)
{
	/* A bit for each register that has the offset in it. */
	u32 carriers = 0;
	struct bpf_insn insn;

	for (u64 at = offset; code && code->d_buf && at + sizeof(insn) <= code->d_size;
	     at += sizeof(insn)) {
		u32 class, op, dst;

		memcpy(&insn, code->d_buf + at, sizeof(insn));
		class = BPF_CLASS(insn.code);
		op = BPF_OP(insn.code);
		dst = 1U << insn.dst_reg;

		if (class == BPF_ST || class == BPF_STX) {
			if (at == offset || (carriers & dst))
				return true;
		} else if (class == BPF_ALU || class == BPF_ALU64) {
			if (at == offset ||
			    (BPF_SRC(insn.code) == BPF_X && (carriers >> insn.src_reg & 1)))
				carriers |= dst;
			else if (op != BPF_ADD)
				carriers &= ~dst;
		} else if (class == BPF_LD || class == BPF_LDX) {
			carriers &= ~dst;
			at += class == BPF_LD ? sizeof(insn) : 0;
		} else if (op == BPF_CALL) {
			if (!insn.src_reg && (carriers >> BPF_REG_1 & 1) &&
			    fills_first_argument(insn.imm))
				return true;
			carriers &= ~0U << BPF_REG_6;
		} else if (op == BPF_JA || op == BPF_EXIT) {
			break;
		}
		if (!carriers)
			break;
	}
	return false;
}

static void note_relocation(struct layout *l, const struct bpf_core_relo *relo, Elf_Data *code)
{
	const char *access = btf__name_by_offset(l->local, relo->access_str_off);
	u32 root, id, owner = 0, member = 0;
	bool anonymous = false;

	if (!access || relo->type_id >= btf__type_cnt(l->local))
		return;

	if (relo->kind == BPF_CORE_TYPE_ID_LOCAL)
		l->usage[relo->type_id].identified = true;
	if (relo->kind != BPF_CORE_FIELD_BYTE_OFFSET && relo->kind != BPF_CORE_TYPE_SIZE)
		return;

	root = resolve(l->local, relo->type_id);
	l->usage[root].relocated = true;

	if (strtoul(access, NULL, 10)) {
		l->usage[root].stepped = true;
		l->usage[root].stepped_to_store |= is_store(code, relo->insn_off);
	}

	/* "0:2:1" is member or element 1 of member 2 of the first struct at the pointer. */
	for (id = root; (access = strchr(access, ':'));) {
		const struct btf_type *t = btf__type_by_id(l->local, id);
		u32 index = strtoul(++access, NULL, 10);

		if (id == root && is_store(code, relo->insn_off))
			l->usage[root].stored |= 1ULL << index % 64;

		if (btf_is_array(t)) {
			id = resolve(l->local, btf_array(t)->type);
		} else if (btf_is_composite(t) && index < btf_vlen(t)) {
			if (!anonymous) {
				owner = id;
				member = index;
			}
			anonymous = !btf_members(t)[index].name_off;
			id = resolve(l->local, btf_members(t)[index].type);
		} else {
			break;
		}
		l->usage[id].relocated = true;
	}

	if (btf_is_array(btf__type_by_id(l->local, id)))
		l->usage[owner].indexed |= 1ULL << member % 64;
}

/* libbpf has checked the section's structure in opening the object. */
static void note_relocations(struct layout *l, Elf *elf)
{
	Elf_Data *ext = section_data(elf, ".BTF.ext");
	struct ext_header header;
	const void *at, *end;
	u32 record_size;

	if (!ext || ext->d_size < sizeof(header))
		return;

	memcpy(&header, ext->d_buf, sizeof(header));
	if (header.size < sizeof(header) || header.core_size < sizeof(record_size) ||
	    (u64)header.size + header.core_offset + header.core_size > ext->d_size)
		return;

	at = ext->d_buf + header.size + header.core_offset;
	end = at + header.core_size;
	memcpy(&record_size, at, sizeof(record_size));
	if (record_size < sizeof(struct bpf_core_relo))
		return;

	for (at += sizeof(record_size); (size_t)(end - at) >= sizeof(struct ext_section);) {
		struct ext_section section;
		struct bpf_core_relo relo;
		Elf_Data *code;

		memcpy(&section, at, sizeof(section));
		at += sizeof(section);
		code = section_data(elf, btf__name_by_offset(l->local, section.name));

		for (; section.nr_relocations-- && (size_t)(end - at) >= record_size;
		     at += record_size) {
			memcpy(&relo, at, sizeof(relo));
			note_relocation(l, &relo, code);
		}
	}
}

static int read_relocations(struct layout *l)
{
	int fd = open(l->path, O_RDONLY | O_CLOEXEC);
	Elf *elf;

	if (fd < 0)
		return -errno;

	elf = elf_begin(fd, ELF_C_READ, NULL);
	if (elf)
		note_relocations(l, elf);
	elf_end(elf);
	close(fd);
	return elf ? 0 : -ENOEXEC;
}

static int fields__add(struct fields *fields, const struct btf *btf, const struct btf_type *t,
		       const struct field *parent, int depth)
{
	for (u32 i = 0; btf_is_composite(t) && i < btf_vlen(t); i++) {
		struct field *grown, field = {
			.name		= btf__name_by_offset(btf, btf_members(t)[i].name_off),
			.type		= btf_members(t)[i].type,
			.bit_offset	= btf_member_bit_offset(t, i),
			.bits		= btf_member_bitfield_size(t, i),
			.index		= parent ? parent->index : i,
		};

		field.bit_offset += parent ? parent->bit_offset : 0;
		if (!*field.name) {
			int err = depth > BTF_SHAPE_MAX_DEPTH ? -ELOOP :
				  fields__add(fields, btf, resolved(btf, field.type), &field,
					      depth + 1);

			if (err)
				return err;
			continue;
		}

		grown = realloc(fields->at, (fields->nr + 1) * sizeof(*grown));
		if (!grown)
			return -ENOMEM;
		fields->at = grown;
		fields->at[fields->nr++] = field;
	}
	return 0;
}

/* The fields of one of the object's structs, and of the kernel's. */
struct pair {
	struct fields ours, theirs;
};

static int pair__init(struct pair *pair, struct layout *l, const struct btf_type *ours,
		      const struct btf_type *theirs)
{
	*pair = (struct pair){};
	return fields__add(&pair->ours, l->local, ours, NULL, 0) ?:
	       fields__add(&pair->theirs, l->kernel, theirs, NULL, 0);
}

static void pair__exit(struct pair *pair)
{
	free(pair->ours.at);
	free(pair->theirs.at);
}

/* Returns the kernel's field for our @i'th, or NULL. */
static const struct field *pair__match(const struct pair *pair, u32 i)
{
	for (u32 j = 0; j < pair->theirs.nr; j++) {
		if (!strcmp(pair->theirs.at[j].name, pair->ours.at[i].name))
			return &pair->theirs.at[j];
	}
	return NULL;
}

/* Returns how many of our fields the kernel's struct lacks, or an error. */
static int count_missing(struct layout *l, const struct btf_type *ours,
			 const struct btf_type *theirs)
{
	struct pair pair;
	int nr = pair__init(&pair, l, ours, theirs);

	for (u32 i = 0; nr >= 0 && i < pair.ours.nr; i++)
		nr += !pair__match(&pair, i);
	pair__exit(&pair);
	return nr;
}

/* Does the kernel's struct have at least half of our fields? If not, it only shares the name. */
static bool is_related(struct layout *l, const struct btf_type *ours, const struct btf_type *theirs)
{
	struct fields fields = {};
	int missing = fields__add(&fields, l->local, ours, NULL, 0) ?:
		      count_missing(l, ours, theirs);

	free(fields.at);
	return missing >= 0 && 2U * missing <= fields.nr;
}

static bool is_alike(struct layout *l, u32 our_id, u32 their_id, int depth);

static bool members_are_alike(struct layout *l, const struct btf_type *ours,
			      const struct btf_type *theirs, int depth)
{
	struct pair pair;
	bool alike = !pair__init(&pair, l, ours, theirs);

	for (u32 i = 0; alike && i < pair.ours.nr; i++) {
		const struct field *our = &pair.ours.at[i], *their = pair__match(&pair, i);

		alike = their && our->bit_offset == their->bit_offset && our->bits == their->bits &&
			is_alike(l, our->type, their->type, depth + 1);
	}
	pair__exit(&pair);
	return alike;
}

static s64 our_size(struct layout *l, u32 id)
{
	return btf_is_ptr(resolved(l->local, id)) ? POINTER_SIZE : btf__resolve_size(l->local, id);
}

static bool is_alike(struct layout *l, u32 our_id, u32 their_id, int depth)
{
	const struct btf_type *ours = resolved(l->local, our_id);
	const struct btf_type *theirs = resolved(l->kernel, their_id);

	if (depth > BTF_SHAPE_MAX_DEPTH)
		return false;
	if (btf_is_array(ours))
		return btf_is_array(theirs) &&
		       btf_array(ours)->nelems == btf_array(theirs)->nelems &&
		       is_alike(l, btf_array(ours)->type, btf_array(theirs)->type, depth + 1);
	if (our_size(l, our_id) != btf__resolve_size(l->kernel, their_id))
		return false;
	return !btf_is_composite(ours) || members_are_alike(l, ours, theirs, depth);
}

/*
 * These add one of our types as the kernel lays it out. They return its ID, 0 if
 * libbpf would not match the two, or an error.
 */
static int add_type(struct layout *l, u32 our_id, u32 their_id, int depth);

/* Say that @field of struct @id cannot be shown. That is an error if a program stores to it. */
static int leave_out(struct layout *l, u32 id, const struct field *field)
{
	const char *name = btf__name_by_offset(l->local, btf__type_by_id(l->local, id)->name_off);

	if (l->usage[id].stored >> field->index % 64 & 1) {
		pr_err("%s: this kernel has member %s beyond the end of the object's struct %s, so storing it would damage the record.\n",
		       l->path, field->name, name);
		return -ERANGE;
	}
	pr_warning("%s: this kernel has member %s beyond the end of the object's struct %s, so it is left out.\n",
		   l->path, field->name, name);
	return 0;
}

/* libbpf moves a constant index, but one that is computed is scaled by the object's size. */
static void warn_of_index(struct layout *l, u32 id, const struct field *our,
			  const struct field *their)
{
	const char *name = btf__name_by_offset(l->local, btf__type_by_id(l->local, id)->name_off);
	const struct btf_type *ours = resolved(l->local, our->type);
	const struct btf_type *theirs = resolved(l->kernel, their->type);

	if (!(l->usage[id].indexed >> our->index % 64 & 1) ||
	    !btf_is_array(ours) || !btf_is_array(theirs) ||
	    our_size(l, btf_array(ours)->type) ==
	    btf__resolve_size(l->kernel, btf_array(theirs)->type))
		return;

	pr_warning("%s: the elements of %s%s%s have another size in this kernel. They are decoded as the kernel has them, which is wrong if they are stored through a variable index or a pointer.\n",
		   l->path, name, *name ? "." : "", our->name);
}

/* Struct @id in @size bytes. */
static int add_struct(struct layout *l, u32 id, const struct btf_type *theirs, u32 size, int depth)
{
	struct pair pair;
	int ret = pair__init(&pair, l, btf__type_by_id(l->local, id), theirs);

	/* Nothing may come between a struct and its members, so add their types first. */
	for (u32 i = 0; ret >= 0 && i < pair.ours.nr; i++) {
		const struct field *their = pair__match(&pair, i);
		struct field *our = &pair.ours.at[i];

		ret = their ? add_type(l, our->type, their->type, depth + 1) : 0;
		if (ret > 0) {
			warn_of_index(l, id, our, their);
			our->bit_offset = their->bit_offset;
			our->bits = their->bits;
			if (our->bit_offset + (our->bits ?: 8 * btf__resolve_size(l->result, ret)) >
			    8LL * size)
				ret = leave_out(l, id, our);
		}
		our->type = max(ret, 0);
	}
	/* Once is enough, wherever else the struct appears. */
	l->usage[id].indexed = 0;

	if (ret >= 0)
		ret = btf__add_struct(l->result, NULL, size);
	for (u32 i = 0; ret >= 0 && i < pair.ours.nr; i++) {
		const struct field *our = &pair.ours.at[i];

		if (our->type)
			ret = btf__add_field(l->result, our->name, our->type, our->bit_offset,
					     our->bits) ?: ret;
	}
	pair__exit(&pair);
	return ret;
}

static int add_type(struct layout *l, u32 our_id, u32 their_id, int depth)
{
	const struct btf_type *ours = resolved(l->local, our_id);
	const struct btf_type *theirs = resolved(l->kernel, their_id);
	s64 size = btf__resolve_size(l->kernel, their_id);
	int id;

	if (depth > BTF_SHAPE_MAX_DEPTH)
		return -ELOOP;
	if (is_alike(l, our_id, their_id, depth))
		return our_id;

	if (btf_is_composite(ours) && btf_is_composite(theirs))
		return add_struct(l, resolve(l->local, our_id), theirs, size, depth);

	if (btf_is_any_enum(ours) && btf_is_any_enum(theirs)) {
		id = btf__add_type(l->result, l->local, ours);
		if (id > 0)
			((struct btf_type *)btf__type_by_id(l->result, id))->size = size;
		return id;
	}

	switch (btf_kind(ours) == btf_kind(theirs) ? btf_kind(ours) : BTF_KIND_UNKN) {
	case BTF_KIND_INT:
		return btf__add_int(l->result, btf__name_by_offset(l->local, ours->name_off), size,
				    btf_int_encoding(ours));
	case BTF_KIND_FLOAT:
		return btf__add_float(l->result, "float", size);
	case BTF_KIND_PTR:
		return btf__add_int(l->result, BTF_SHAPE_POINTER_NAME, size, 0);
	case BTF_KIND_ARRAY:
		id = add_type(l, btf_array(ours)->type, btf_array(theirs)->type, depth + 1);
		if (id <= 0)
			return id;
		return btf__add_array(l->result, btf_array(ours)->index_type, id,
				      min(btf_array(ours)->nelems,
					  btf_array(theirs)->nelems ?: ~0U));
	default:
		return 0;
	}
}

/* Struct @id must keep its ID and its number of members, so it becomes a wrapper. */
static int relocate_struct(struct layout *l, u32 id, const struct btf_type *theirs)
{
	int inner = add_struct(l, id, theirs, btf__type_by_id(l->local, id)->size, 0);
	int empty = btf__add_struct(l->result, NULL, 0);
	const struct btf_type *t = btf__type_by_id(l->result, id);

	if (inner < 0 || empty < 0)
		return min(inner, empty);

	for (u32 i = 0; i < btf_vlen(t); i++)
		btf_members(t)[i] = (struct btf_member){
			.type = i == btf_vlen(t) - 1U ? inner : empty,
		};
	return 0;
}

/* The struct in l->kernel that is most like the one that @named is, or is a typedef of. */
static const struct btf_type *find_in_kernel(struct layout *l, u32 named, u32 first)
{
	const struct btf_type *t = btf__type_by_id(l->local, named), *best = NULL;
	const char *name = btf__name_by_offset(l->local, t->name_off);
	size_t len = strlen(name);
	int least = 0;

	/* As for libbpf, "task_struct___old" is a flavour of "task_struct". */
	for (size_t i = 1; i + 3 < strlen(name); i++) {
		if (name[i - 1] != '_' && !strncmp(name + i, "___", 3) && name[i + 3] != '_')
			len = i;
	}

	for (u32 id = first; len && id < btf__type_cnt(l->kernel); id++) {
		const struct btf_type *theirs = btf__type_by_id(l->kernel, id);
		const char *their_name;
		int missing;

		if (btf_kind(theirs) != btf_kind(t))
			continue;
		their_name = btf__name_by_offset(l->kernel, theirs->name_off);
		if (strncmp(their_name, name, len) || their_name[len])
			continue;

		theirs = resolved(l->kernel, id);
		missing = count_missing(l, resolved(l->local, named), theirs);
		if (btf_is_composite(theirs) && missing >= 0 && (!best || missing < least)) {
			best = theirs;
			least = missing;
		}
	}
	return best;
}

static const struct btf_type *find_in_modules(struct layout *l, u32 named)
{
	DIR *dir = opendir(KERNEL_BTF_DIR);
	const struct btf_type *found = NULL;
	struct dirent *entry;

	while (dir && !found && (entry = readdir(dir))) {
		if (entry->d_name[0] == '.' || !strcmp(entry->d_name, "vmlinux"))
			continue;

		btf__free(l->module);
		l->module = btf__load_module_btf(entry->d_name, l->vmlinux);
		l->kernel = l->module;
		if (l->module)
			found = find_in_kernel(l, named, btf__type_cnt(l->vmlinux));
	}
	if (dir)
		closedir(dir);
	return found;
}

/* Sets l->kernel to the BTF that the result is in. */
static const struct btf_type *find_counterpart(struct layout *l, u32 named, bool relocated)
{
	const struct btf_type *found;

	/* Without relocations an object needs no BTF from the kernel, and libbpf would complain. */
	if (!l->vmlinux && (relocated || !access(KERNEL_BTF_DIR "/vmlinux", R_OK)))
		l->vmlinux = btf__load_vmlinux_btf();
	if (!l->vmlinux)
		return NULL;

	l->kernel = l->vmlinux;
	found = find_in_kernel(l, named, 1);
	return found || !relocated ? found : find_in_modules(l, named);
}

/* An initialiser is not relocated, and a copy has the layout of what it is copied from. */
static void warn_of_doubt(struct layout *l, u32 named, bool relocated)
{
	pr_warning("%s: this kernel lays out %s differently, and no relocated store shows which layout the records have. It is decoded %s.\n",
		   l->path,
		   btf__name_by_offset(l->local, btf__type_by_id(l->local, named)->name_off),
		   relocated ? "as the kernel has it, which is wrong if an initialiser fills it" :
			       "as the object has it, which is wrong if it is copied from the kernel");
}

/* libbpf puts p[1] one of the kernel's structs after p[0], but a record's arrays do not change. */
static int check_steps(struct layout *l, u32 id, u32 named, const struct btf_type *theirs)
{
	const char *name = btf__name_by_offset(l->local,
					       btf__type_by_id(l->local, named)->name_off);

	if (!l->usage[id].stepped || btf__type_by_id(l->local, id)->size == theirs->size)
		return 0;

	if (l->usage[id].stepped_to_store) {
		pr_err("%s: %s has another size in this kernel, so storing through an indexed pointer to it would damage the record. Index the array itself.\n",
		       l->path, name);
		return -ERANGE;
	}
	pr_warning("%s: %s has another size in this kernel. An array of it is decoded with the object's size, which is wrong if it is filled through an indexed pointer.\n",
		   l->path, name);
	return 0;
}

/* Look for the kernel's structs in the type of a record. @named is the typedef that led here. */
static int visit(struct layout *l, u32 id, u32 named, int depth)
{
	const struct btf_type *t = btf__type_by_id(l->local, id), *theirs;
	struct usage *usage = &l->usage[id];
	int err = 0;

	/* What is deeper is refused when it is printed. */
	if (usage->visited || depth > BTF_SHAPE_MAX_DEPTH * BTF_SHAPE_MAX_DEPTH)
		return 0;
	usage->visited = true;

	if (btf_is_mod(t) || btf_is_typedef(t))
		return visit(l, t->type, btf_is_typedef(t) ? id : named, depth + 1);
	if (btf_is_array(t))
		return visit(l, btf_array(t)->type, 0, depth + 1);
	if (!btf_is_composite(t))
		return 0;

	if (t->name_off)
		named = id;
	theirs = named ? find_counterpart(l, named, usage->relocated) : NULL;
	if (theirs && usage->relocated) {
		err = check_steps(l, id, named, theirs);
		if (err || members_are_alike(l, t, theirs, 0))
			return err;
		if (!usage->stored)
			warn_of_doubt(l, named, /*relocated=*/true);
		return relocate_struct(l, id, theirs);
	}
	if (theirs && is_related(l, t, theirs) && !members_are_alike(l, t, theirs, 0))
		warn_of_doubt(l, named, /*relocated=*/false);

	for (u32 i = 0; !err && i < btf_vlen(t); i++)
		err = visit(l, btf_members(t)[i].type, 0, depth + 1);
	return err;
}

struct btf *btf__new_as_relocated(const struct btf *btf, const char *path, const u32 *types,
				  size_t nr, bool tagged)
{
	struct layout l = { .path = path, .local = btf };
	const void *raw;
	u32 size;
	int err;

	raw = btf__raw_data(btf, &size);
	l.result = raw ? btf__new(raw, size) : NULL;
	l.usage = calloc(btf__type_cnt(btf), sizeof(*l.usage));
	err = l.result && l.usage ? read_relocations(&l) : -ENOMEM;
	if (!err)
		btf__set_pointer_size(l.result, POINTER_SIZE);

	for (size_t i = 0; !err && i < nr; i++)
		err = visit(&l, types[i], 0, 0);
	for (u32 id = 1; !err && tagged && id < btf__type_cnt(btf); id++) {
		if (l.usage[id].identified)
			err = visit(&l, id, 0, 0);
	}

	btf__free(l.module);
	btf__free(l.vmlinux);
	free(l.usage);
	if (!err)
		return l.result;

	if (err != -ERANGE) {
		errno = -err;
		pr_err("%s: cannot work out the layout of its records: %m\n", path);
	}
	btf__free(l.result);
	return NULL;
}
