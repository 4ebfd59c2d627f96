muster_library(jobs PRIVATE muster_platform TBB::tbb)
