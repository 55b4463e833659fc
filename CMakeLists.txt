cmake_minimum_required(VERSION 3.21)

file(STRINGS shared/include/hoist/base.h version_line REGEX "define HOIST_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(Hoist VERSION ${version} LANGUAGES C
        DESCRIPTION "An authoritative multiplayer server for 2D platformers")

include(CMakeDependentOption)
option(HOIST_CLIENT "Build the client library (ENet, msgpack-c, libsodium)" ON)
option(HOIST_SERVER "Build the server library (those, and libuv)" ON)
option(HOIST_TILED "Read Tiled maps (expat, jansson, zlib, zstd)" ON)
cmake_dependent_option(HOIST_CONTROL "Build the control port (libmicrohttpd, libcurl)" ON
                       HOIST_SERVER OFF)
cmake_dependent_option(HOIST_AGONES "Report to Agones (libcurl)" ON HOIST_SERVER OFF)
cmake_dependent_option(HOIST_PROGRAMS "Build hoist and hoist-server" ${PROJECT_IS_TOP_LEVEL}
                       "HOIST_CLIENT;HOIST_SERVER" OFF)
option(HOIST_TESTS "Build the tests and benchmarks (cmocka, libvterm)" OFF)
option(HOIST_FUZZ "Build the libFuzzer targets (clang)" OFF)
option(HOIST_WERROR "Make the compiler's warnings errors" OFF)
set(HOIST_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Module.cmake)

add_subdirectory(shared)
if(HOIST_SERVER)
    add_subdirectory(server)
endif()
if(HOIST_CLIENT)
    add_subdirectory(client)
endif()
if(HOIST_TESTS OR HOIST_FUZZ)
    enable_testing()
    add_subdirectory(tests)
endif()
