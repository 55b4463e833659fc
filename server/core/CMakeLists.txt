hoist_module(core USES hoist_auth hoist_catalog hoist_cli hoist_log hoist_metrics hoist_names
                       hoist_net hoist_record hoist_secret hoist_wire)
