cmake_minimum_required(VERSION 3.22)
project(glint VERSION 0.1.0 DESCRIPTION "A Vulkan compute ray tracer" LANGUAGES C CXX)

option(GLINT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(GLINT_BUILD_VIEWER "Give the program its window, which needs GLFW" ${PROJECT_IS_TOP_LEVEL})
option(GLINT_INSTALL "Give cmake --install and cpack their rules" ${PROJECT_IS_TOP_LEVEL})
option(GLINT_WERROR "Treat warnings as errors" OFF)
option(GLINT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${GLINT_WERROR})

add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wformat=2 -fno-math-errno
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_compile_options("$<$<CONFIG:>:-O2>") # inside a project that has no build type
if(GLINT_SANITIZE)
    add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=address,undefined)
endif()

find_package(PkgConfig REQUIRED)
include(GNUInstallDirs)
add_subdirectory(src)

if(GLINT_INSTALL)
    add_subdirectory(tools/package)
endif()

if(GLINT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(tools/mitsuba)
    add_subdirectory(tools/false_alarms)
endif()
