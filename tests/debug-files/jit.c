// SPDX-License-Identifier: GPL-2.0
/* Take a page fault in generated code, named in a perf map and a jitdump. Print the PID. */
#include <elf.h>
#include <link.h>
#include <linux/types.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define NAME "generated"
#define STRIDE (64 << 10)

extern const ElfW(Ehdr) __ehdr_start;
extern const char __start_model[], __stop_model[];

__attribute__((section("model"))) void touch(char *fresh)
{
	*fresh = 1;
}

static FILE *create(const char *format)
{
	char path[64];

	snprintf(path, sizeof(path), format, getpid());
	return fopen(path, "w+");
}

static __u64 now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

/* The format is in perf's jitdump-specification.txt. */
static void write_dump(const char *code, size_t size)
{
	struct {
		__u32 magic, version, size, machine, pad, pid;
		__u64 time, flags;
	} header = { 0x4a695444, 1, sizeof(header), __ehdr_start.e_machine, 0, getpid(), now(), 0 };
	struct {
		__u32 id, size;
		__u64 time;
		__u32 pid, tid;
		__u64 vma, address, code_size, index;
	} load = { 0, sizeof(load) + sizeof(NAME) + size, now(), getpid(), getpid(),
		   (uintptr_t)code, (uintptr_t)code, size, 0 };
	FILE *dump = create("jit-%d.dump");

	fwrite(&header, sizeof(header), 1, dump);
	fwrite(&load, sizeof(load), 1, dump);
	fwrite(NAME, sizeof(NAME), 1, dump);
	fwrite(code, size, 1, dump);
	fflush(dump);
	mmap(NULL, sizeof(header), PROT_READ | PROT_EXEC, MAP_PRIVATE, fileno(dump), 0);
}

int main(void)
{
	size_t size = __stop_model - __start_model;
	char *code = mmap(NULL, 2 * STRIDE, PROT_READ | PROT_WRITE | PROT_EXEC,
			  MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	memcpy(code, __start_model, size);
	__builtin___clear_cache(code, code + size);
	fprintf(create("/tmp/perf-%d.map"), "%lx %zx " NAME "\n", (unsigned long)code, size);
	write_dump(code, size);
	((void (*)(char *))code)(code + STRIDE);
	printf("%d\n", getpid());
	return 0;
}
