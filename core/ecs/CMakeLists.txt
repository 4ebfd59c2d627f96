find_package(Boost REQUIRED CONFIG)

muster_library(ecs PUBLIC muster_math PRIVATE Boost::headers)
