cmake_minimum_required(VERSION 3.25)
project(Muster VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Editor, debugger and deterministic runtime for battles of many agents")

# A game that adds this folder to its own build gets the runtime alone, which needs neither Qt nor Assimp.
option(MUSTER_TOOLS "Build the command, as well as the runtime" ${PROJECT_IS_TOP_LEVEL})
include(CMakeDependentOption)
cmake_dependent_option(MUSTER_EDITOR "Build the editor, which needs Qt" ON MUSTER_TOOLS OFF)
# They drive Xvfb, Mono and Wine, and cut programs short with POSIX calls.
cmake_dependent_option(MUSTER_TESTS "Build the tests and the benchmarks" ON "MUSTER_EDITOR;UNIX" OFF)
set(MUSTER_SDK_NOTICES "" CACHE FILEPATH "For an SDK: the licences of the static libraries that it is linked with")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Targets)
# A static oneTBB's package uses this, and does not look for it.
find_package(Threads REQUIRED)

# The core ends up in a shared library, which exports only its C interface.
block()
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(CMAKE_CXX_VISIBILITY_PRESET hidden)
    set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
    add_subdirectory(core)
endblock()

if(MUSTER_EDITOR)
    add_subdirectory(editor_ui)
endif()
if(MUSTER_TOOLS)
    add_subdirectory(app)
endif()
if(MUSTER_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(packaging)
endif()
