hoist_module(session USES hoist_lookup hoist_map hoist_net hoist_scene hoist_secret hoist_wire)
