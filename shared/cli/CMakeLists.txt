hoist_module(cli USES hoist_base)
