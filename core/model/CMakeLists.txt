find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
muster_library(model COLD PUBLIC muster_scenario muster_world
               PRIVATE muster_bake assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
