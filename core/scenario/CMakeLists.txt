find_package(nlohmann_json REQUIRED)

muster_library(scenario COLD PUBLIC muster_math PRIVATE nlohmann_json::nlohmann_json zstd)
