hoist_module(auth POSIX USES hoist_base hoist_secret hoist_state
                             PkgConfig::hoist_sodium PkgConfig::hoist_jansson PkgConfig::hoist_uv)
