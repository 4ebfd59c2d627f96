muster_library(scenario COLD PUBLIC muster_math)
