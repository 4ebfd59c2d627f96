muster_library(behavior PUBLIC muster_movement)
