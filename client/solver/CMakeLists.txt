if(HOIST_PROGRAMS)
    hoist_module(solver USES hoist_base hoist_bots hoist_sim hoist_map)
endif()
