hoist_module(lookup POSIX USES hoist_net Threads::Threads)
