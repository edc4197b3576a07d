// SPDX-License-Identifier: GPL-2.0
/* Choose the reader for a saved trace, and tell the model what a recording says of itself. */
#include <fcntl.h>

#include "ftrace/read/input.h"
#include "ftrace/read/text.h"

/* @path is "-" for stdin. The caller sets the summary up. Returns -1 after a message. */
int graph_input__open(struct graph_input *input, const char *path)
{
	bool is_stdin = !strcmp(path, "-");

	input->name = is_stdin ? "the input" : path;
	input->fd = is_stdin ? dup(STDIN_FILENO) : open(path, O_RDONLY);
	if (input->fd < 0) {
		pr_err("failed to open %s: %m\n", input->name);
		if (!strcmp(path, DAT_DEFAULT_FILE))
			pr_err("Run 'perf ftrace record' first, or name the saved trace with -i.\n");
		return -1;
	}

	if (!dat_file__is(input->fd))
		return 0;

	input->dat = dat_file__open(input->fd, input->name, &input->summary);
	if (input->dat)
		return 0;

	close(input->fd);
	return -1;
}

void graph_input__set_options(const struct graph_input *input, struct graph_options *opts)
{
	const struct graph_run *run = &input->summary.run;

	opts->file = input->name;
	opts->hidden = run->hidden;
	opts->some_cpus = run->some_cpus;
	opts->no_sleep_time = run->no_sleep_time;
	opts->has_exits = run->has_exits;
	opts->has_switches = run->has_switches;
	opts->user = &run->user;
}

/* Returns -1 after a message. */
int graph_input__look_for_crash(struct graph_input *input)
{
	input->crash = graph_crash__new(input->name);
	if (!input->crash)
		pr_err("Not enough memory\n");

	return input->crash ? 0 : -1;
}

/* Give @calls the whole trace. Returns as graph_text__read() does. */
int graph_input__read(struct graph_input *input, const struct graph_style *style,
		      struct graph_calls *calls)
{
	const struct graph_run *run = &input->summary.run;
	int ret;

	if (!input->dat)
		return graph_text__read(input->fd, input->name, calls, input->crash);

	if (run->only_slow || run->only_errors)
		pr_warning("Note: %s was recorded with %s, so the other calls may not be in it.\n",
			   input->name, run->only_slow ? "--slower-than" : "--errors");

	ret = dat_file__read(input->dat, style, calls);

	if (input->summary.has_run) {
		graph_calls__set_end(calls, run->end, run->lost);
		graph_calls__set_exited(calls, run->exited_pid);
		graph_calls__set_missed(calls, run->missed);
	}

	return ret;
}

void graph_input__close(struct graph_input *input)
{
	graph_crash__delete(input->crash);
	dat_file__close(input->dat);
	close(input->fd);
}
