# The C examples, built against an installed Muster:
#     cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.25)
project(MusterExamples LANGUAGES C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

find_package(Muster 0.1 REQUIRED)

add_executable(game_loop game_loop.c)
target_link_libraries(game_loop PRIVATE Muster::shared)

add_executable(lockstep lockstep.c)
target_link_libraries(lockstep PRIVATE Muster::static)
