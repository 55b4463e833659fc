hoist_add_folders()

if(HOIST_PROGRAMS)
    add_executable(hoist-server main.c)
    target_link_libraries(hoist-server PRIVATE hoist_games hoist_host)
endif()
