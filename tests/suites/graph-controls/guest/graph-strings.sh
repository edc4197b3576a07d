# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# funcgraph-strings records what an argument points to, and reads nothing but RAM.
# machines: arm ppc64le
# topics: arm-args
# fragments: btf
# not-on: 6.12
# shellcheck source=tests/lib/guest-lib.sh
. /mnt/guest-lib.sh

strings_in() { sed -n 's/.*\/\* string: \(.*\) \*\/$/\1/p' trace; }
calls() { sed -n 's/^[^#][^|]*| *\([a-z_][a-z_0-9]*\).*/\1/p' trace | sort -u; }

! has_config DEBUG_INFO_BTF_MODULES || load strings
put current_tracer function_graph
put options/funcgraph-args 1
put options/funcgraph-irqs 0
put set_graph_function do_sys_openat2
OPEN='true 2>&- < /proc/missing'
traced "$OPEN"
same 'with the option off there are none' '' "$(strings_in)"

put options/funcgraph-strings 1
traced "$OPEN"
contains "a string in the program's memory" 'do_sys_openat2(filename="/proc/missing")' "$(strings_in)"
contains 'a struct filename' 'open(pathname="/proc/missing")' "$(strings_in)"
contains 'a dentry' 'lookup(dentry="missing")' "$(strings_in)"
same 'the calls that read them are not traced' '' "$(calls | grep 'nofault\|pfn_valid\|is_vmalloc_or')"

traced 'true < /proc/version; true < /proc/uptime; true < /proc/uptime'
at_least 'files were set up' 3 "$(grep -c ' init_file[.(].*[{;]$' trace)"
same 'and none has the name of an earlier one' '' "$(strings_in | grep '^init_file')"

banner=$(awk '$3 == "linux_banner" { print $1 }' /proc/kallsyms)
traced "exec /mnt/bin/open-address 0 $banner"
contains "root can name a string in the kernel's memory" 'do_sys_openat2(filename="Linux version' "$(strings_in)"
traced "exec /mnt/bin/open-address 1 $banner"
put tracing_on 0
contains "another user's open() of it is traced" "$banner" "$(grep ' do_sys_openat2(' trace)"
same 'but nothing is copied' '' "$(strings_in | grep Linux)"

put graph_keep_errors 1
traced "true < /proc/version; $OPEN"
same 'they are kept or dropped with their call' 'do_sys_openat2(filename="/proc/missing")' "$(strings_in | grep ^do_sys)"
put graph_keep_errors 0
put set_graph_function ''
has_config DEBUG_INFO_BTF_MODULES || finish

put options/funcgraph-irqs 1
put set_ftrace_filter 's_*:mod:strings'
run() { traced "echo $1 1<> /proc/strings" || fail "the module's case '$1'"; }

run strings
same 'each kind of memory and of argument' "$(cat <<-'END'
	s_text(text="constant")
	s_text(text="stack")
	s_text(text="heap")
	s_text(text="vmalloc")
	s_text(text="")
	s_text(text="\"\\\n\e\xc3\xa9 */")
	s_two(from="one")
	s_two(to="other")
	s_files(file="strings")
	s_files(path="strings")
	s_files(dentry="/")
	s_text(text="256 x"...)
	s_text(text="xxx"...)
	s_text(text="interrupt")
END
)" "$(strings_in | sed 's/x\{256\}/256 x/')"

run others
same 'bad pointers, buffers and results are left alone' '7 ' "$(grep -c ' s_.*;$' trace) $(strings_in)"
if ! on_base 6.18; then
	run name
	same 'a name that fills its struct filename is cut there' 's_name(name="x"...)' "$(strings_in | tr -s xy)"
fi
if has_config ARM; then
	run device
	same "so are a device's registers, in the kernel's memory or a program's" '3 ' "$(grep -c ' s_.*;$' trace) $(strings_in)"
fi

rmmod strings
load strings
put set_ftrace_filter 's_two:mod:strings'
run strings
same 'a module that is loaded later has them, once' 's_two(from="one") s_two(to="other")' "$(strings_in | paste -sd ' ')"
finish
