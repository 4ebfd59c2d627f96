muster_library(sim PUBLIC muster_behavior muster_lod)

# Highway includes this file again for each instruction set, so it cannot share a unit.
set_source_files_properties(motion_capture.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
