if(HOIST_PROGRAMS)
    hoist_module(load POSIX USES hoist_connect hoist_json hoist_session PkgConfig::hoist_sodium
                                 Threads::Threads m)
endif()
