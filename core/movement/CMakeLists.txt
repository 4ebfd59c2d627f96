muster_library(movement PUBLIC muster_agents)

# Highway includes this file again for each instruction set, so it cannot share a unit.
set_source_files_properties(move.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The compiler would read a vector's x and y in one load, which stalls if they have just been written apart.
target_compile_options(muster_movement PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-tree-slp-vectorize>)
