muster_library(open PUBLIC muster_bake PRIVATE muster_agents muster_pack)
