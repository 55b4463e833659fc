# The language, warnings and sanitizers of Hoist's own code.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wvla -Wundef -Wformat=2
                        -Wstrict-prototypes -Wmissing-prototypes -Wwrite-strings
                        -Wno-missing-field-initializers -Wno-overlength-strings
                        -fno-semantic-interposition -fstack-protector-strong -ffunction-sections
                        -fdata-sections)
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        # Messages are cut to fit their buffers on purpose.
        add_compile_options(-Wno-format-truncation)
    endif()
    if(HOIST_WERROR)
        add_compile_options(-Werror)
    endif()
endif()

if(HOIST_SANITIZE)
    add_compile_options(-fsanitize=${HOIST_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${HOIST_SANITIZE})
endif()
if(HOIST_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
