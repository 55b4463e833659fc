if(HOIST_PROGRAMS)
    hoist_module(width USES hoist_base PkgConfig::hoist_utf8proc)
endif()
