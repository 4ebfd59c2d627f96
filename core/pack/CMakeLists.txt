muster_library(pack PUBLIC muster_scenario muster_world PRIVATE zstd)
