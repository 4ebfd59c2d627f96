muster_library(movement PUBLIC muster_agents PRIVATE TBB::tbb)
