hoist_module(meanings USES hoist_text_maps)
