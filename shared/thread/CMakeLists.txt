if(HOIST_SERVER)
    hoist_module(thread POSIX USES Threads::Threads PkgConfig::hoist_uv)
endif()
