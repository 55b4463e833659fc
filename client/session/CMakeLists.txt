hoist_module(session USES hoist_map hoist_net hoist_scene hoist_wire)
