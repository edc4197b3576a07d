# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# However a program was linked and split, perf gives the symbol and the line that
# addr2line does. "-B" saves no segments, as with unpatched perf.
# needs: host
# fails-on-stock: host
# shellcheck source=tests/suites/perf-debug-files/fixtures/lib.sh
. tests/suites/perf-debug-files/fixtures/lib.sh
need_perf_events
compile

layouts=({bfd,lld,mold}-{pie,exec,static,shared}-{4k,64k}-{apart,joined}{,-far,-based})
for name in "${layouts[@]}"; do link "$name"; done

cp full/* device
record data -N
same 'layouts' 144 "$(wc -l < runs)"
judged 'not stripped' -i data

for tool in objcopy llvm-objcopy eu-strip; do
	for name in "${layouts[@]}"; do split $tool "$name"; done
	record data -N
	all_ways "$tool, saved segments" data
	record data -B
	all_ways "$tool, no saved segments" data
done

# One at a time, so that the buffer cannot overflow.
for name in {bfd,lld,mold}-{pie,exec,static,shared}-{4k-apart-far,64k-joined,64k-joined-based}; do
	rm device/*
	cp "symfs$DEVICE/$name" device
	record data -N --call-graph dwarf,512
	same "$name: DWARF call graphs" 'last far work' "$(chains data --symfs symfs)"
done

# The forms of debug information, for fewer layouts.
rm device/* debug/*
layouts=({bfd,lld,mold}-{pie,exec,shared}-4k-apart-far)
for method in zlib zlib-gnu zstd; do
	for name in "${layouts[@]}"; do
		split objcopy "$name"
		objcopy --compress-debug-sections=$method "debug/$name.debug"
	done
	record data -N
	all_ways "compressed with $method" data
done

for name in "${layouts[@]}"; do split objcopy "$name"; done
check 'dwz' dwz -m shared.dwz -M /usr/lib/debug/.dwz/shared.debug debug/*.debug
record data -N -g
rm -rf symfs
for name in "${layouts[@]}"; do by_build_id "debug/$name.debug"; done
place shared.dwz usr/lib/debug/.dwz/shared.debug
judged 'dwz' -i data --symfs symfs -G
at_least 'dwz: samples in an inlined function, by name' $((7 * ${#layouts[@]})) \
	"$("$PERF" script -i data --symfs symfs -F ip,sym --inline | grep -c 'touch (inlined)')"

for name in "${layouts[@]}"; do
	objcopy --only-keep-debug "full/$name" mini && objcopy -S -K near -K far -K last mini && xz -f mini
	objcopy -S --add-section .gnu_debugdata=mini.xz "full/$name" "device/$name"
done
record data
NO_LINES=1 judged 'MiniDebugInfo' -i data
rm device/*
NO_LINES=1 judged 'MiniDebugInfo, from the cache' -i data
finish
