hoist_module(level USES hoist_map)
