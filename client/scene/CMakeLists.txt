hoist_module(scene USES hoist_sim hoist_wire)
