find_package(Recast REQUIRED)
muster_library(world PUBLIC muster_math PRIVATE Recast::Detour)
