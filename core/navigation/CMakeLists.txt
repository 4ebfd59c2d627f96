find_package(Boost REQUIRED CONFIG)

muster_library(navigation PUBLIC muster_jobs muster_world Boost::headers)
