if(HOIST_CONTROL OR HOIST_AGONES)
    hoist_module(http POSIX USES hoist_base PkgConfig::hoist_curl PkgConfig::hoist_jansson)
endif()
