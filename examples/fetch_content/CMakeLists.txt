# A game that builds Muster's runtime with itself, and so needs neither Qt nor Assimp:
#     cmake -S examples/fetch_content -B build/game -DCMAKE_BUILD_TYPE=Release -DMUSTER_URL=URL
cmake_minimum_required(VERSION 3.25)
project(Game LANGUAGES C CXX)

set(MUSTER_URL "" CACHE STRING "Muster's git repository")
set(MUSTER_TAG main CACHE STRING "The commit to build. Pin one: all peers must run the same simulation.")

include(FetchContent)
FetchContent_Declare(Muster GIT_REPOSITORY "${MUSTER_URL}" GIT_TAG "${MUSTER_TAG}")
FetchContent_MakeAvailable(Muster)

add_executable(game ../game_loop.c)
target_link_libraries(game PRIVATE Muster::static)
