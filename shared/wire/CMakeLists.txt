if(HOIST_CLIENT OR HOIST_SERVER)
    hoist_module(wire USES hoist_base PkgConfig::hoist_msgpack)
endif()
