# The C examples, built against an installed Muster:
#     cmake -S examples -B build/examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build/examples
cmake_minimum_required(VERSION 3.25)
project(MusterExamples LANGUAGES C)

set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)

find_package(Muster 0.2 REQUIRED)

function(add_example name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE Muster::shared)
    if(WIN32)
        # Windows looks for muster.dll beside the program.
        add_custom_command(TARGET ${name} POST_BUILD
                           COMMAND "${CMAKE_COMMAND}" -E copy_if_different $<TARGET_RUNTIME_DLLS:${name}> $<TARGET_FILE_DIR:${name}>
                           COMMAND_EXPAND_LISTS)
    endif()
endfunction()

add_example(game_loop game_loop.c)
add_example(lockstep lockstep.c)

find_package(SDL2 CONFIG)
if(SDL2_FOUND)
    set(sources draw.c input.c main.c rules.c script.c session.c)
    list(TRANSFORM sources PREPEND base_defence/)
    add_example(base_defence ${sources})
    target_link_libraries(base_defence PRIVATE SDL2::SDL2)
else()
    message(STATUS "base_defence is left out, as it needs SDL2")
endif()
