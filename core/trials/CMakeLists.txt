find_package(nlohmann_json REQUIRED)

muster_library(trials PUBLIC muster_sim muster_bake PRIVATE muster_analysis muster_timeline nlohmann_json::nlohmann_json)
