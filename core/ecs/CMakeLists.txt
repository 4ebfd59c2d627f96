find_package(Boost REQUIRED CONFIG)

muster_library(ecs PUBLIC muster_jobs muster_state PRIVATE Boost::headers)
