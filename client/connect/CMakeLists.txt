if(HOIST_PROGRAMS)
    hoist_module(connect USES hoist_base hoist_cli hoist_secret hoist_state)
endif()
