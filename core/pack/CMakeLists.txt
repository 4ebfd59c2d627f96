muster_library(pack COLD PUBLIC muster_scenario muster_world PRIVATE muster_timeline)
