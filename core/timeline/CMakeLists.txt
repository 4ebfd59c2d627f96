muster_library(timeline PUBLIC muster_sim PRIVATE zstd)
