if(HOIST_TILED)
    hoist_module(tiled POSIX USES hoist_meanings hoist_level hoist_map hoist_base PkgConfig::hoist_expat
                 PkgConfig::hoist_jansson PkgConfig::hoist_zlib PkgConfig::hoist_zstd m)
endif()
