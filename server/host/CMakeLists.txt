hoist_module(host POSIX USES hoist_core hoist_descriptors hoist_thread PkgConfig::hoist_uv
                             $<$<BOOL:${HOIST_CONTROL}>:hoist_control>
                             $<$<BOOL:${HOIST_AGONES}>:hoist_agones>)
