muster_library(timeline COLD PUBLIC muster_sim PRIVATE imported::zstd)
