# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# A program that went through patchelf after its debug file was split off.
# needs: host
# fails-on-stock: host
# shellcheck source=tests/suites/perf-debug-files/fixtures/lib.sh
. tests/suites/perf-debug-files/fixtures/lib.sh
need_perf_events

# With over 64 KiB of text, and call frames in .debug_frame as on ARM.
compile -fno-asynchronous-unwind-tables
echo '.text; .fill 20000, 4, 0; .section .note.GNU-stack' | as -o padding.o
ld -r padding.o hot.o -o both.o && mv both.o hot.o

layouts=({bfd,lld}-{pie,exec,shared}-{4k-apart,64k-joined})
for name in "${layouts[@]}"; do link "$name"; done

for tool in eu-strip objcopy; do
	for name in "${layouts[@]}"; do
		split $tool "$name"
		patchelf --set-rpath /opt/lib "device/$name"
	done
	record data -B
	all_ways "$tool, no saved segments" data
done

# These recordings have the mappings of data too.
mv device patched
for name in bfd-{pie,exec}-{4k-apart,64k-joined}; do
	rm -rf device symfs
	install -D "patched/$name" "device/$name"
	record data -B --call-graph dwarf,512
	by_build_id "debug/$name.debug"
	same "$name: call graphs, with only the debug file" 'last far work' "$(chains data --symfs symfs)"
	place "device/$name" "$DEVICE/$name"
	same "$name: and with both files" 'last far work' "$(chains data --symfs symfs)"
done
finish
