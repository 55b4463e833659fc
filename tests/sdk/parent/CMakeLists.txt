# A game that has Hoist inside its own build: by FetchContent if URL is set, and otherwise by
# add_subdirectory of FOLDER. It fails if any of Hoist's settings reach it.
cmake_minimum_required(VERSION 3.21)
project(Parent LANGUAGES C)

function(read_settings out)
    foreach(name CMAKE_BUILD_TYPE CMAKE_C_FLAGS CMAKE_C_STANDARD CMAKE_C_EXTENSIONS
            CMAKE_C_VISIBILITY_PRESET CMAKE_POSITION_INDEPENDENT_CODE CMAKE_EXPORT_COMPILE_COMMANDS
            CMAKE_RUNTIME_OUTPUT_DIRECTORY CMAKE_LIBRARY_OUTPUT_DIRECTORY CMAKE_INSTALL_LIBDIR
            CMAKE_PROJECT_VERSION CMAKE_PROJECT_DESCRIPTION CMAKE_MODULE_PATH BUILD_SHARED_LIBS)
        string(APPEND settings "${name}=${${name}} ")
    endforeach()
    foreach(name COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
        get_directory_property(value ${name})
        string(APPEND settings "${name}=${value} ")
    endforeach()
    set(${out} "${settings}" PARENT_SCOPE)
endfunction()

if(HOIST_INSTALL)
    include(GNUInstallDirs)
endif()
read_settings(before)
if(URL)
    include(FetchContent)
    FetchContent_Declare(Hoist GIT_REPOSITORY ${URL} GIT_TAG release)
    FetchContent_MakeAvailable(Hoist)
else()
    add_subdirectory(${FOLDER} hoist)
endif()
read_settings(after)
if(NOT before STREQUAL after OR TARGET hoist OR EXISTS ${CMAKE_BINARY_DIR}/CPackConfig.cmake)
    message(FATAL_ERROR "Hoist has changed its parent:\n${before}\n${after}")
endif()

add_executable(fall ../main_fall.c)
target_compile_definitions(fall PRIVATE OUTSIDE_HOIST)
target_link_libraries(fall PRIVATE Hoist::sim)
if(TARGET Hoist::client)
    add_subdirectory(../../../client/examples/bot bot)
endif()
