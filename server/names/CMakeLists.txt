hoist_module(names USES hoist_base PkgConfig::hoist_utf8proc PkgConfig::hoist_sodium)
