hoist_module(games USES hoist_room)
