cmake_minimum_required(VERSION 3.25)
project(Muster VERSION 0.1.0 LANGUAGES CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Targets)

add_subdirectory(core)
if(TARGET muster_bake)
    add_subdirectory(core/export)
endif()
if(TARGET muster_bake AND TARGET muster_analysis)
    add_subdirectory(core/open)
    add_subdirectory(app)
endif()

enable_testing()
add_subdirectory(tests)
