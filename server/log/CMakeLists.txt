hoist_module(log POSIX USES hoist_base hoist_thread)
