muster_library(sim PUBLIC muster_behavior muster_lod)
