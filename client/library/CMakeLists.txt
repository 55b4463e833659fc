hoist_module(client USES hoist_dialer hoist_view)
