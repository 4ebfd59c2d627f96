muster_library(state PUBLIC muster_math)
