find_package(Bullet MODULE REQUIRED)
find_package(Recast REQUIRED)
muster_library(world PUBLIC muster_math
                     PRIVATE muster_scenario Recast::Detour ${BULLET_COLLISION_LIBRARY} ${BULLET_MATH_LIBRARY})
target_include_directories(muster_world SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
