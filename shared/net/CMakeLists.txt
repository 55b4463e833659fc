if(HOIST_CLIENT OR HOIST_SERVER)
    hoist_module(net USES hoist_base PkgConfig::hoist_enet PkgConfig::hoist_sodium)
endif()
