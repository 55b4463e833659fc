hoist_module(reader USES hoist_level)
if(HOIST_TILED)
    target_link_libraries(hoist_reader PUBLIC hoist_tiled)
endif()
