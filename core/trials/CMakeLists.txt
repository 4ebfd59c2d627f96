find_package(nlohmann_json REQUIRED)

muster_library(trials COLD PUBLIC muster_timeline muster_bake PRIVATE muster_analysis muster_authoring
                               nlohmann_json::nlohmann_json)
target_compile_definitions(muster_trials PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
