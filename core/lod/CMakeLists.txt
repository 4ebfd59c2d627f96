find_package(Boost REQUIRED CONFIG)

muster_library(lod PUBLIC muster_agents PRIVATE Boost::headers)
