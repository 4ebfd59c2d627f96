muster_library(analysis COLD PUBLIC muster_timeline)
