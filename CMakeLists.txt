cmake_minimum_required(VERSION 3.20)
project(reshare VERSION 0.1.1 LANGUAGES C CXX)

option(RESHARE_STRICT "Treat the compiler's warnings about the source as errors" OFF)
option(RESHARE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RESHARE_FUZZ "Also build the libFuzzer program; needs clang" OFF)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
# Assertions stay on: they guard preconditions outside the hot loops.
set(CMAKE_C_FLAGS_RELEASE "-O3 -g1")
# Without fused multiply-adds, each processor's clone of a kernel rounds the same way.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_link_options(-Wl,--as-needed)
if(RESHARE_FUZZ)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(RESHARE_SANITIZE OR RESHARE_FUZZ)
    set(CMAKE_C_FLAGS_RELEASE "-O1 -g")
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
    add_link_options(-fsanitize=address,undefined)
endif()

set(warnings -Wall -Wextra -Wconversion -Wshadow)
if(RESHARE_STRICT)
    list(APPEND warnings -Werror)
endif()

include(cmake/Dependencies.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c src/*.cpp)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/[^/]*$")
file(GLOB web_assets CONFIGURE_DEPENDS src/web/assets/*)
add_custom_command(OUTPUT web_assets.c DEPENDS ${web_assets} cmake/Embed.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/src/web/assets -DOUTPUT=web_assets.c
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
add_library(reshare_core STATIC web_assets.c ${core_sources})
target_include_directories(reshare_core PUBLIC src)
target_compile_definitions(reshare_core PUBLIC _GNU_SOURCE RESHARE_VERSION="${PROJECT_VERSION}")
target_compile_options(reshare_core PRIVATE ${warnings})
target_link_libraries(reshare_core PUBLIC dependencies)

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.c)
add_executable(reshare ${cli_sources})
target_compile_options(reshare PRIVATE ${warnings})
target_link_libraries(reshare PRIVATE reshare_core)

include(cmake/Resources.cmake)
include(cmake/Install.cmake)

add_subdirectory(fuzz)
include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
add_subdirectory(bench EXCLUDE_FROM_ALL)
