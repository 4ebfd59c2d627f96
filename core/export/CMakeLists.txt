muster_library(export PUBLIC muster_scenario muster_world PRIVATE zstd)
