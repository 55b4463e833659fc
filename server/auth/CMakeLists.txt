hoist_module(auth POSIX USES hoist_base hoist_secret PkgConfig::hoist_sodium PkgConfig::hoist_jansson)
