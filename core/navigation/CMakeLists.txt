find_package(Boost REQUIRED)
muster_library(navigation PUBLIC muster_jobs muster_world PRIVATE TBB::tbb Boost::headers)
