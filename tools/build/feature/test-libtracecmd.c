// SPDX-License-Identifier: GPL-2.0
#include <trace-cmd.h>

int main(void)
{
	struct tracecmd_input *input = tracecmd_open_fd(0, TRACECMD_FL_LOAD_NO_PLUGINS);

	return tep_get_sub_buffer_size(tracecmd_get_tep(input));
}
