hoist_module(sim USES hoist_base)
