if(HOIST_PROGRAMS)
    hoist_module(load POSIX USES hoist_address hoist_connect hoist_client hoist_thread hoist_view
                                 hoist_json m)
endif()
