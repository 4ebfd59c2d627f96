muster_library(scenes PUBLIC muster_sim PRIVATE muster_bake muster_timeline)
