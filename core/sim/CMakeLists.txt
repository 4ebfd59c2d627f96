muster_library(sim PUBLIC muster_movement PRIVATE TBB::tbb)
