cmake_minimum_required(VERSION 3.25)
project(Muster VERSION 0.1.0 LANGUAGES CXX)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Targets)

add_subdirectory(core)
add_subdirectory(editor_ui)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)
