find_package(Boost REQUIRED CONFIG)
muster_library(behavior PUBLIC muster_movement PRIVATE Boost::headers)

# Highway includes these files again for each instruction set, so they cannot share a unit.
set_source_files_properties(body_views.cpp place_sieve.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# In one unit, a brain's everyday path inlines whole, and its decision never passes through memory.
set_target_properties(muster_behavior PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(muster_behavior PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-fno-tree-slp-vectorize>)
