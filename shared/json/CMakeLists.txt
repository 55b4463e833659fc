if(HOIST_SERVER)
    hoist_module(json USES hoist_base PkgConfig::hoist_jansson)
endif()
