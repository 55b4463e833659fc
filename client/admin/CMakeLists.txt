if(HOIST_PROGRAMS AND HOIST_CONTROL)
    hoist_module(admin POSIX USES hoist_cli hoist_http hoist_json hoist_secret hoist_width)
elseif(HOIST_PROGRAMS)
    # Only the command itself, to say that it was left out.
    hoist_module(admin POSIX USES hoist_cli EXCEPT admin.c admin_table.c)
endif()
