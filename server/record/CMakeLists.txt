hoist_module(record POSIX USES hoist_log hoist_replay hoist_thread)
