hoist_module(metrics USES hoist_base)
