hoist_add_folders()
