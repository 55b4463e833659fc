if(HOIST_CLIENT OR HOIST_SERVER)
    hoist_module(transport USES hoist_base)
    hoist_add_folders()
endif()
