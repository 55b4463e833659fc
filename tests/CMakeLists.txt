# Tests are found by their names:
#   */test_*.c    a cmocka program       */test_*.sh, */test_*.py   a script that exits with 0
#   */bench_*.c   a benchmark            */fuzz_*.c                 a libFuzzer target
# A */check_*.sh makes builds of its own, so tools/test.sh runs it on the release build.
# The other C files are helpers, which any of these can use.

file(GLOB helpers CONFIGURE_DEPENDS */*.c)
list(FILTER helpers EXCLUDE REGEX "/(test|bench|fuzz|main)_[^/]*$")
get_property(modules GLOBAL PROPERTY hoist_modules)
add_library(test_helpers STATIC ${helpers})
target_link_libraries(test_helpers PUBLIC ${modules} PkgConfig::hoist_cmocka PkgConfig::hoist_vterm m)
target_compile_definitions(test_helpers PUBLIC _GNU_SOURCE SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               BIN_DIR="${PROJECT_BINARY_DIR}/bin")

# The tests that need an optional module. The rest are built and run without it.
set(needs_TILED "/tiled/test_|/fuzz_tm.\\.c$")
set(needs_CONTROL
    "/fuzz_control|/test_load_.*py$|/ops/test_(admin|agones\\.|control|deploy|known|server_|signals)")
set(needs_AGONES "/ops/test_agones")

# Finds the files that match, less those of the modules that are off.
function(find_tests out)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    foreach(module TILED CONTROL AGONES)
        if(NOT HOIST_${module})
            list(FILTER files EXCLUDE REGEX "${needs_${module}}")
        endif()
    endforeach()
    set(${out} ${files} PARENT_SCOPE)
endfunction()

# Builds each file that matches into tests/ of the build folder, under the target `group`.
function(add_programs group pattern)
    add_custom_target(${group})
    find_tests(files ${pattern})
    foreach(file IN LISTS files)
        cmake_path(GET file STEM name)
        add_executable(${name} EXCLUDE_FROM_ALL ${file})
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
        target_link_libraries(${name} PRIVATE test_helpers)
        target_link_options(${name} PRIVATE ${ARGN})
        add_dependencies(${group} ${name})
    endforeach()
endfunction()

if(HOIST_FUZZ)
    add_programs(fuzzers */fuzz_*.c -fsanitize=fuzzer)
    return()
endif()

add_programs(tests */test_*.c)
add_programs(benchmarks */bench_*.c)
# A main_NAME.c is a program that a script drives.
add_programs(drivers */main_*.c)
add_dependencies(tests drivers)
target_sources(test_coins PRIVATE ../server/examples/coins/rounds.c ../server/examples/coins/rules.c)

find_tests(files */test_*.c */test_*.sh */test_*.py)
foreach(file IN LISTS files)
    cmake_path(GET file STEM name)
    if(file MATCHES "\\.c$")
        add_test(NAME ${name} COMMAND ${name})
    else()
        add_test(NAME ${name} COMMAND ${file})
    endif()
    set_tests_properties(${name} PROPERTIES TIMEOUT 400 ENVIRONMENT
        "SOURCE_DIR=${PROJECT_SOURCE_DIR};BUILD_DIR=${PROJECT_BINARY_DIR};XDG_STATE_HOME=${PROJECT_BINARY_DIR}/state;PYTHONDONTWRITEBYTECODE=1")
endforeach()
