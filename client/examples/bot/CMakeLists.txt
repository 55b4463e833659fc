cmake_minimum_required(VERSION 3.21)
project(Bot LANGUAGES C)

if(NOT TARGET Hoist::client)
    find_package(Hoist 0.1 REQUIRED COMPONENTS client)
endif()

add_executable(bot bot.c)
target_compile_definitions(bot PRIVATE _POSIX_C_SOURCE=200809L)
target_link_libraries(bot PRIVATE Hoist::client)
