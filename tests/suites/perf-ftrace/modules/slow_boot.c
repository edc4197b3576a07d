// SPDX-License-Identifier: GPL-2.0
/*
 * An initcall and three probes that take known times: one in the initcall, one
 * asynchronous, and one that is deferred until the first has been probed.
 */
#include <linux/delay.h>
#include <linux/ktime.h>
#include <linux/module.h>
#include <linux/platform_device.h>

static bool supplied;

static __always_inline void spin(int msecs)
{
	ktime_t end = ktime_add_ms(ktime_get(), msecs);

	while (ktime_before(ktime_get(), end))
		udelay(20);
}

static noinline void slow_reset(void)
{
	spin(300);
}

static noinline void slow_calibrate(void)
{
	spin(200);
}

static noinline void slow_link(void)
{
	msleep(400);
	barrier();
}

static noinline void slow_tables(void)
{
	spin(150);
}

static int supplier_probe(struct platform_device *pdev)
{
	slow_reset();
	WRITE_ONCE(supplied, true);
	return 0;
}

static int consumer_probe(struct platform_device *pdev)
{
	if (!READ_ONCE(supplied)) {
		spin(50);
		return -EPROBE_DEFER;
	}

	slow_calibrate();
	return 0;
}

static int background_probe(struct platform_device *pdev)
{
	slow_link();
	return -EIO;
}

static struct platform_driver drivers[] = {
	{
		.probe = consumer_probe,
		.driver = { .name = "consumer", .probe_type = PROBE_FORCE_SYNCHRONOUS },
	}, {
		.probe = background_probe,
		.driver = { .name = "background", .probe_type = PROBE_PREFER_ASYNCHRONOUS },
	}, {
		.probe = supplier_probe,
		.driver = { .name = "supplier", .probe_type = PROBE_FORCE_SYNCHRONOUS },
	},
};

/* There is no way to unload it. */
static int __init slow_boot_init(void)
{
	slow_tables();

	for (int i = 0; i < ARRAY_SIZE(drivers); i++) {
		const char *name = drivers[i].driver.name;

		WARN_ON(IS_ERR(platform_device_register_simple(name, 7, NULL, 0)));
		WARN_ON(platform_driver_register(&drivers[i]));
	}

	return 0;
}
module_init(slow_boot_init);

MODULE_DESCRIPTION("A slow initcall and slow probes");
MODULE_LICENSE("GPL");
