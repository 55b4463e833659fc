hoist_module(view USES hoist_client_session hoist_map hoist_scene)
