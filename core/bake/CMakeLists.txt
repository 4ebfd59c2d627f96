muster_library(bake PUBLIC muster_world muster_scenario PRIVATE TBB::tbb)
