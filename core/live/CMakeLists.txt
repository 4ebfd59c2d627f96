find_package(Boost REQUIRED CONFIG)
muster_library(live COLD PUBLIC muster_timeline PRIVATE Boost::headers)
