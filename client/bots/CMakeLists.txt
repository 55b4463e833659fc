if(HOIST_PROGRAMS)
    hoist_module(bots USES hoist_base hoist_sim hoist_map hoist_client)
endif()
