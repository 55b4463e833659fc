if(HOIST_SERVER OR HOIST_PROGRAMS)
    hoist_module(descriptors POSIX USES hoist_base)
endif()
