find_package(Boost REQUIRED CONFIG)
muster_library(behavior PUBLIC muster_movement PRIVATE Boost::headers)
