# A script that writes PAGE from TEMPLATE, with PROGRAM's --help as @HELP@, and that of each of its
# commands as @COMMANDS@.
cmake_minimum_required(VERSION 3.21)

function(read_help out)
    execute_process(COMMAND ${EMULATOR} ${PROGRAM} ${ARGN} --help OUTPUT_VARIABLE help
                    COMMAND_ERROR_IS_FATAL ANY)
    set(${out} "${help}" PARENT_SCOPE)
endfunction()

# Help is a usage line, paragraphs, and lists under headings. An item is indented by two spaces, and
# two more or a new line part its name from its text.
function(help_to_roff out text)
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REGEX REPLACE "\n( *)([.'])" "\n\\1\\\\&\\2" text "${text}")
    string(REGEX REPLACE "^Usage: ([^\n]*)" "\\\\fB\\1\\\\fR" text "${text}")
    string(REGEX REPLACE "\n\n([^\n]*:)\n  " "\n\n\\\\fI\\1\\\\fR\n  " text "${text}")
    string(REGEX REPLACE "\n  ([^ \n]+( [^ \n]+)*)(  +|\n   +)" "\n.TP\n\\\\fB\\1\\\\fR\n" text
           "${text}")
    string(REGEX REPLACE "\n +" "\n" text "${text}")
    string(REPLACE "\n\n.TP" "\n.TP" text "${text}")
    string(REPLACE "\n\n" "\n.PP\n" text "${text}")
    string(STRIP "${text}" text)
    set(${out} "${text}" PARENT_SCOPE)
endfunction()

# Appends a section to COMMANDS for each command below the one that the arguments name.
function(add_commands)
    read_help(help ${ARGN})
    string(REGEX MATCH "\nCommands:(\n  [^\n]*)+" listing "${help}")
    string(REGEX MATCHALL "\n  [a-z-]+" names "${listing}")
    foreach(name IN LISTS names)
        string(STRIP "${name}" name)
        read_help(help ${ARGN} ${name})
        help_to_roff(roff "${help}")
        string(JOIN " " title ${ARGN} ${name})
        string(APPEND COMMANDS "\n.SS ${title}\n${roff}")
        add_commands(${ARGN} ${name})
    endforeach()
    set(COMMANDS "${COMMANDS}" PARENT_SCOPE)
endfunction()

read_help(help)
help_to_roff(HELP "${help}")
add_commands()
string(STRIP "${COMMANDS}" COMMANDS)
file(READ ${TEMPLATE} page)
string(CONFIGURE "${page}" page @ONLY)
file(WRITE ${PAGE} "${page}")
