muster_library(analysis PUBLIC muster_timeline)
