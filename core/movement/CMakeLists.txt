muster_library(movement PUBLIC muster_agents)

# Highway includes the kernels' file again for each instruction set, so it cannot share a unit.
set_source_files_properties(crowd_kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
