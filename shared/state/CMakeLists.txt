if(HOIST_SERVER)
    hoist_module(state POSIX USES hoist_base)
endif()
