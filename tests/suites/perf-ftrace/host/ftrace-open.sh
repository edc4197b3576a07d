# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# perf ftrace report --open says where each task of a saved trace is.
# needs: host
# shellcheck source=tests/lib/host-lib.sh
. tests/lib/host-lib.sh

export HOME=$scratch
cd "$scratch" || exit
open() { "$PERF" ftrace report --open "$@"; }

cat > trace <<'TRACE'
# tracer: function_graph
# traced until: 15.000000
   10.000000 |   0)    a-5    |               |  sys_read(fd=3) {
   10.000010 |   0)    a-5    |               |    prepare(step=1) {
   10.000011 |   0)    a-5    |   1.000 us    |      inner();
   10.000013 |   0)    a-5    |   3.000 us    |    }
   10.000020 |   0)    a-5    |   1.000 us    |    irq_enter();
   10.000022 |   0)    a-5    |   1.000 us    |    tick();
   10.000024 |   0)    a-5    |   1.000 us    |    irq_exit();
   11.000000 |   0)    a-5    |               |    schedule() {
   11.000001 |   0)    a-5    |   1.000 us    |      pick_next_task();
   12.000000 |   1)    b-6    |   2.000 us    |  done();
   14.000000 |   1)    c-7    |               |  sys_poll() {
TRACE
wanted='# a-5 has been in sys_read for at least 5000.000 ms
    5000.000 ms  sys_read(fd=3)
    4000.000 ms    schedule()
# Its last calls, the latest last:
       3.000 us  prepare(step=1) in sys_read

# c-7 has been in sys_poll for at least 1000.000 ms
    1000.000 ms  sys_poll()'
same 'open calls, times and last calls' "$wanted" "$(open -i trace)"
same 'with CR LF, below a prompt' "$wanted" "$({ echo '# cat trace'; cat trace; } | sed 's/$/\r/' | open -i -)"
same '-G chooses' "$(tail -n 2 <<< "$wanted")" "$(open -i trace -G sys_poll)"
contains 'after lost events' 'It may have gone on' "$({ cat trace; echo 'CPU:1 [LOST 5 EVENTS]'; } | open -i -)"
contains 'with no time stamps' funcgraph-abstime "$(sed 's/^ *[0-9.]* |//' trace | open -i - 2>&1)"
contains 'with nothing open' 'No task was in a call' "$(grep b-6 trace | open -i - 2>&1)"

same 'a task that is named only when it leaves the CPU' '# a-5 is in f f() # Its last calls, the latest last: 1.000 us g() in f' \
	"$(printf ' 0) %s\n' '|  f() {' '1.000 us |    g();' ' a-5 => b-6' '1.000 us |  h();' | open -i - | xargs)"

polls() { echo ' 0)  a-5  |  |  f() {'; seq "$1" | sed 's/.*/ 0)  a-5  | 1.000 us |    g(n=&);/'; }
same 'the last ten' "$(seq 991 1000)" "$(polls 1000 | open -i - | sed -n 's/.*g(n=\([0-9]*\)).*/\1/p')"
contains 'a million calls need no more memory' 'g(n=1000000)' "$(polls 1000000 | (ulimit -d 30000; open -i -))"

refused 'two views' 'Choose one' open -i trace --folded
refused 'a file and a task' 'in place of -i' open -i trace -p 1
refused 'a task for another report' 'only with --open' "$PERF" ftrace report -p 1
refused '-T' 'does not apply' open -i trace -T f
refused '-s' 'does not apply' open -i trace -s self
refused 'an empty file' 'no lines' open -i /dev/null
finish
