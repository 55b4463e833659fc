if(HOIST_SERVER)
    hoist_module(address POSIX USES hoist_transport PkgConfig::hoist_uv)
endif()
