find_package(nlohmann_json REQUIRED)

muster_library(base COLD PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json zstd)
