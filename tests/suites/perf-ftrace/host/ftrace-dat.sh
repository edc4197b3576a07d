# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# perf ftrace report reads a trace.dat of any version, word size and byte order, in flat memory, and refuses a damaged one.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

fixtures=$TOP/tests/suites/perf-ftrace/fixtures
export PATH=$BUILD/perf/host:$PATH HOME=$scratch
cd "$scratch" || exit
report() { perf ftrace report "$@"; }
bodies() { sed -n 's/^[^#].*|  //p'; }
convert() { trace-cmd convert -i "$1" -o "$2" --file-version "$3" --compression "$4" > /dev/null 2>&1; }

GRAPH='sys_seek(fd=3, offset=-8589934592, done=wake) {
  wide(); /* ret=0x1fffffffb */
  in_module [driver](); /* ret=-5 */
} /* sys_seek ret=-5 */'
SELF='400.000 sys_seek 300.000 in_module 200.000 wide'
self() { report -i "$1" -s self 2> /dev/null | awk '!/^#/ { print $1, $7 }' | xargs; }

for machine in 'little 4' 'little 8' 'big 4' 'big 8'; do
	# shellcheck disable=SC2086 # two words
	"$fixtures/make-dat" $machine 100 > made.dat
	same "$machine: the graph" "$GRAPH" "$(report -i made.dat --graph --graph-opts retval | bodies | head -n 4)"
	same 'self time, across CPUs' "$SELF" "$(self made.dat)"
	same 'the origin of the error' '  in_module [driver]() = -EIO (if it returns a value)' \
		"$(report -i made.dat --errors --count 1 | tail -n 1)"
done

"$fixtures/make-dat" little 4 100 > trace.dat
"$fixtures/make-dat" btf > made.btf
for compression in none zstd; do
	convert trace.dat v7-$compression.dat 7 $compression
	same "version 7, compression $compression" "$SELF" "$(self v7-$compression.dat)"
done
contains 'arguments that nothing describes get a note' 'Give --btf' "$(report -i v7-zstd.dat --graph 2>&1)"
same 'and with --btf are printed' "${GRAPH/ \[driver\]/}" \
	"$(report -i v7-zstd.dat --graph --graph-opts retval --btf made.btf | bodies | head -n 4)"
same 'trace.dat is the default' "$(report -i trace.dat)" "$(report)"
same 'it can be the standard input' "$(report)" "$(report -i - < trace.dat)"
refused 'but not a pipe' 'Name it with -i' sh -c 'cat trace.dat | perf ftrace report -i -'
same 'its graph can be read in again' "$(report --folded)" "$(report --graph --graph-opts verbose | report -i - --folded)"
refused 'a full disk' 'No space left on device' sh -c 'perf ftrace report --graph > /dev/full'

# Each version that perf has written stays readable. record-sample made this one.
gzip -dc "$fixtures/recording-v1.dat.gz" > v1.dat
contains 'a stored recording has its arguments and 64-bit results' 'offset=4294967296, whence=1); /* ret=0x100000000 */' \
	"$(report -i v1.dat --graph)"
contains 'its overhead' ', subtracted' "$(report -i v1.dat --subtract-overhead)"
same 'and only the functions that were asked for' 'shmem_file_llseek' "$(report -i v1.dat | awk '!/^#/ { print $5 }' | xargs)"
LC_ALL=C sed 's/version 1$/version 2/' v1.dat > v2.dat
refused 'a later version' 'recorded by a later perf' report -i v2.dat

for file in v1.dat v7-zstd.dat; do
	size=$(wc -c < $file) accepted=()
	for ((length = 11; length < size - 200; length += size / 23)); do
		head -c $length $file > cut.dat
		[[ $(report -i cut.dat 2>&1 > /dev/null) =~ cut.dat\ .*(cut\ short|damaged) ]] || accepted+=("$length")
	done
	same "$file, cut short anywhere, is refused" '' "${accepted[*]}"
done

cp trace.dat bad.dat
printf '\377\377\377\3' | dd of=bad.dat bs=1 seek=$((2 * 4096 + 8)) conv=notrunc 2> /dev/null
refused 'a page in the middle that is too long' 'bad.dat is damaged' report -i bad.dat

# Padding whose length takes the library back to where it was.
cp trace.dat endless.dat
printf '\75\0\0\0\374\377\377\377' | dd of=endless.dat bs=1 seek=$((2 * 4096 + 12)) conv=notrunc 2> /dev/null
refused 'a page that has no end' 'endless.dat seems to be damaged: reading it does not end' timeout -s KILL 120 perf ftrace report -i endless.dat

for page in 1 2; do
	cp v1.dat zeroed.dat
	dd if=/dev/zero of=zeroed.dat bs=4096 count=1 seek=$(($(wc -c < v1.dat) / 4096 - page)) conv=notrunc 2> /dev/null
	refused 'a page of a recording that never reached the disk' 'zeroed.dat is damaged' report -i zeroed.dat
done

for file in trace.dat v7-none.dat v7-zstd.dat; do
	"$fixtures/damage-dat" "${SEED:-1}" "${FUZZ_RUNS:-100}" $file perf ftrace report --graph --graph-opts retval > damaged
	same "damaged copies of $file never crash or hang" '' "$(sed '$d' damaged)"
	at_least 'and some are refused' 1 "$(tail -n 1 damaged)"
done

# peak FILE VIEW: the most kilobytes that perf had in memory, the mapped file included.
peak() {
	python3 -c 'import os, subprocess, sys
print(os.wait4(subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL).pid, 0)[2].ru_maxrss)' perf ftrace report -i "$@" 2> /dev/null
}

for count in 10000 100000; do
	"$fixtures/make-dat" little 4 $count > $count.dat
	convert $count.dat $count-zstd.dat 7 zstd
done
for kind in '.dat --sort=self' '.dat --graph' '.dat --perfetto' '-zstd.dat --sort=self'; do
	# shellcheck disable=SC2086 # a file and an option
	short=$(peak 10000$kind) long=$(peak 100000$kind)
	check "$kind holds $short KiB, and $long for ten times as much" [ $((short > 0 && long <= short + 4096)) = 1 ]
done
finish
