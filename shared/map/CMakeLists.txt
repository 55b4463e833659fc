hoist_module(map USES hoist_sim hoist_base)
