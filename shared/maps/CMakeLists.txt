hoist_add_folders()

hoist_module(maps USES hoist_text_maps $<$<BOOL:${HOIST_TILED}>:hoist_tiled>)
