find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Recast REQUIRED)
find_package(ZLIB REQUIRED)
muster_library(bake PUBLIC muster_world muster_scenario
               PRIVATE TBB::tbb nlohmann_json::nlohmann_json Recast::Recast assimp::assimp PNG::PNG ZLIB::ZLIB)
