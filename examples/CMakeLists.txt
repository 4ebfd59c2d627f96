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

find_package(SDL2 CONFIG)
if(SDL2_FOUND)
    set(sources draw.c input.c main.c rules.c script.c session.c)
    list(TRANSFORM sources PREPEND base_defence/)
    add_executable(base_defence ${sources})
    target_link_libraries(base_defence PRIVATE Muster::shared SDL2::SDL2)
else()
    message(STATUS "base_defence is left out, as it needs SDL2")
endif()
