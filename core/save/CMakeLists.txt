muster_library(save COLD PUBLIC muster_sim PRIVATE muster_pack)
