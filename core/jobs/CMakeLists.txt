muster_library(jobs PRIVATE TBB::tbb)
