hoist_module(base)
