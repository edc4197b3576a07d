// SPDX-License-Identifier: GPL-2.0
#include <stdlib.h>
#include <string.h>
#include <bpf/btf.h>
#include <linux/kernel.h>

#include "tests.h"
#include "util/btf-print.h"
#include "util/btf-shape.h"
#include "util/debug.h"

/* The types that every case starts with. */
enum { U8 = 1, CHAR, INT, S128, BOOL };

static struct btf *new_btf(void)
{
	struct btf *btf = btf__new_empty();

	btf__set_endianness(btf, BTF_LITTLE_ENDIAN);
	btf__add_int(btf, "unsigned char", 1, 0);
	btf__add_int(btf, "char", 1, BTF_INT_SIGNED);
	btf__add_int(btf, "int", 4, BTF_INT_SIGNED);
	btf__add_int(btf, "__int128", 16, BTF_INT_SIGNED);
	btf__add_int(btf, "_Bool", 1, BTF_INT_BOOL);
	return btf;
}

static int next_id(struct btf *btf)
{
	return btf__type_cnt(btf);
}

/* Does the last type print @data as @wanted, or is it refused with those words? */
static bool gives(struct btf *btf, const void *data, u32 size, bool json, const char *wanted)
{
	struct btf_value value = { .data = data, .size = size };
	const struct btf_shape_type *type;
	struct btf_shapes *shapes;
	const void *raw;
	char *got = NULL;
	u32 raw_size;
	size_t len;
	FILE *fp;
	bool ok;

	raw = btf__raw_data(btf, &raw_size);
	shapes = btf_shapes__new(raw, raw_size);
	if (!shapes)
		return false;

	fp = open_memstream(&got, &len);
	type = btf_shapes__find(shapes, next_id(btf) - 1);
	value.shape = type->shape;
	if (type->shape)
		btf_value__fprintf(&value, json, fp);
	else
		fputs(type->error, fp);
	fclose(fp);

	ok = !strcmp(got, wanted);
	if (!ok)
		pr_debug("wanted: %s\ngot:    %s\n", wanted, got);
	free(got);
	btf_shapes__delete(shapes);
	return ok;
}

#define PRINTS(data, text) \
	TEST_ASSERT_VAL("wrong text", gives(btf, data, sizeof(data) - 1, false, text))
#define PRINTS_JSON(data, text) \
	TEST_ASSERT_VAL("wrong JSON", gives(btf, data, sizeof(data) - 1, true, text))
#define REFUSED(why) \
	TEST_ASSERT_VAL("not refused", gives(btf, zeros, sizeof(zeros), false, why))

static const char zeros[BTF_SHAPE_MAX_SIZE + 1];

static int test__numbers(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	struct btf *btf = new_btf();

	btf__add_const(btf, S128);
	PRINTS("\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x80",
	       "value=-170141183460469231731687303715884105728");
	PRINTS("\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0", "value=18446744073709551616");

	btf__add_array(btf, INT, BOOL, 3);
	PRINTS("\0\1\2", "value=[false,true,2]");

	btf__add_array(btf, INT, btf__add_float(btf, "float", 4), 2);
	PRINTS_JSON("\0\0\xc0\xbf\0\0\xc0\x7f", "{\"value\": [-1.5, \"nan\"]}");

	btf__add_enum(btf, "e", 1);
	btf__add_enum_value(btf, "ONE", 1);
	btf__add_enum_value(btf, "MINUS", -1);
	btf__add_enum_value(btf, "ALIAS", 1);
	btf__add_array(btf, INT, next_id(btf) - 1, 3);
	PRINTS("\1\xff\xfe", "value=[ONE,MINUS,-2]");

	btf__free(btf);
	return TEST_OK;
}

static int test__byte_order(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	struct btf *btf = new_btf();
	int pointer = btf__add_ptr(btf, 0);

	btf__add_struct(btf, "s", 15);
	btf__add_field(btf, "a", U8, 0, 3);
	btf__add_field(btf, "b", INT, 3, 18);
	btf__add_field(btf, "c", INT, 24, 0);
	btf__add_field(btf, "p", pointer, 56, 0);

	PRINTS("\xf5\xff\x1f\4\3\2\1\x08\0\0\0\0\0\0\xc0",
	       "a=5 b=-2 c=16909060 p=0xc000000000000008");
	btf__set_endianness(btf, BTF_BIG_ENDIAN);
	PRINTS("\xbf\xff\xf0\1\2\3\4\xc0\0\0\0\0\0\0\x08",
	       "a=5 b=-2 c=16909060 p=0xc000000000000008");

	btf__free(btf);
	return TEST_OK;
}

static int test__strings(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	struct btf *btf = new_btf();

	btf__add_array(btf, INT, CHAR, 0);
	PRINTS("a\0b", "value=\"a\"");
	PRINTS("\"\\\n\033\177", "value=\"\\\"\\\\\\n\\x1b\\x7f\"");
	PRINTS("\xc3\xa9\xf0\x9f\x90\xa7", "value=\"\xc3\xa9\xf0\x9f\x90\xa7\"");
	/* A C1 control, an overlong '/', a surrogate, and a character cut short. */
	PRINTS("\xc2\x9b\xc0\xaf\xed\xa0\x80\xe2\x82",
	       "value=\"\\xc2\\x9b\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x82\"");
	PRINTS_JSON("\033\xc2\x9b\xff", "{\"value\": \"\\u001b\\u009b\\\\xff\"}");

	btf__free(btf);
	return TEST_OK;
}

static int test__flexible(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	struct btf *btf = new_btf();
	int array = btf__add_array(btf, INT, U8, 0);
	int inner = btf__add_struct(btf, "inner", 2);

	btf__add_field(btf, "n", U8, 0, 0);
	btf__add_field(btf, "v", array, 8, 0);
	PRINTS("\1", "n=1 v=[]");

	btf__add_struct(btf, "outer", 4);
	btf__add_field(btf, "first", inner, 0, 0);
	btf__add_field(btf, NULL, inner, 16, 0);
	PRINTS("\1\2\3\4\5", "first={n=1 v=[]} n=3 v=[4,5]");

	btf__free(btf);
	return TEST_OK;
}

static int test__refusals(struct test_suite *test __maybe_unused, int subtest __maybe_unused)
{
	const char *too_deep = "it contains itself, or is nested more than 32 deep";
	struct btf *btf = new_btf();
	char cycle[256] = "member self";
	int id;

	id = btf__add_struct(btf, "cycle", 4);
	btf__add_field(btf, "self", id, 0, 0);
	for (int i = 0; i < BTF_SHAPE_MAX_DEPTH; i++)
		strcat(cycle, ".self");
	strcat(strcat(cycle, ": "), too_deep);
	REFUSED(cycle);
	btf__add_typedef(btf, "loop", next_id(btf));
	REFUSED(too_deep);

	id = CHAR;
	for (int i = 0; i < BTF_SHAPE_MAX_DEPTH; i++)
		id = btf__add_array(btf, INT, id, 1);
	PRINTS("x", "value=[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[\"x\"]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]");
	btf__add_array(btf, INT, id, 1);
	REFUSED(too_deep);

	btf__add_array(btf, INT, CHAR, BTF_SHAPE_MAX_SIZE);
	PRINTS(zeros, "value=\"\"");
	btf__add_array(btf, INT, INT, 1U << 30);
	REFUSED("it is larger than 65535 bytes");

	id = U8;
	for (int i = 0; i < 30; i++) {
		int part = id;

		id = btf__add_union(btf, NULL, 1);
		btf__add_field(btf, "a", part, 0, 0);
		btf__add_field(btf, "b", part, 0, 0);
	}
	REFUSED("member a.a.a.a.a.a.a.a.a.a: it has more than 1048576 values");

	id = btf__add_struct(btf, "s", 4);
	btf__add_field(btf, "a", INT, 8, 0);
	REFUSED("member a: a member lies outside its struct");
	btf__add_struct(btf, "outer", 8);
	btf__add_field(btf, "fine", INT, 0, 0);
	btf__add_field(btf, "inner", id, 32, 0);
	REFUSED("member inner.a: a member lies outside its struct");

	btf__add_struct(btf, "s", 4);
	btf__add_field(btf, "a", U8, 0, 9);
	REFUSED("member a: a bitfield is impossible");

	btf__add_struct(btf, "s", 4);
	btf__add_field(btf, "\033[2J", INT, 0, 0);
	REFUSED("a name is unprintable, or longer than 255 bytes");

	btf__add_fwd(btf, "s", BTF_FWD_STRUCT);
	REFUSED("it is not made of data");

	btf__free(btf);
	return TEST_OK;
}

static struct test_case tests__btf_print[] = {
	TEST_CASE("Numbers", numbers),
	TEST_CASE("Both byte orders", byte_order),
	TEST_CASE("Strings", strings),
	TEST_CASE("Flexible arrays", flexible),
	TEST_CASE("Damaged types", refusals),
	{ .name = NULL, }
};

struct test_suite suite__btf_print = {
	.desc = "Print data by its BTF type",
	.test_cases = tests__btf_print,
};
