if(HOIST_PROGRAMS)
    hoist_module(load POSIX USES hoist_address hoist_connect hoist_dialer hoist_thread hoist_view
                                 PkgConfig::hoist_jansson m)
endif()
