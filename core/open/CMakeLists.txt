muster_library(open COLD PUBLIC muster_bake muster_save muster_timeline PRIVATE muster_agents muster_pack)
