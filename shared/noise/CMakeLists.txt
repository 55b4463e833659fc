if(HOIST_CLIENT OR HOIST_SERVER)
    hoist_module(noise USES PkgConfig::hoist_sodium)
endif()
