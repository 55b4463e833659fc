hoist_module(reader USES hoist_level)
if(HOIST_TILED AND EXISTS ${PROJECT_SOURCE_DIR}/shared/tiled/CMakeLists.txt)
    target_link_libraries(hoist_reader PUBLIC hoist_tiled)
endif()
