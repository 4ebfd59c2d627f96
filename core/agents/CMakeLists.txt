muster_library(agents PUBLIC muster_ecs muster_navigation muster_scenario PRIVATE fmt::fmt)
