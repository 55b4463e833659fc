hoist_module(text_maps USES hoist_level)
