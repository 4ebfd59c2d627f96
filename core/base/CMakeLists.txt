find_package(nlohmann_json REQUIRED)
# It is headers alone, but its CMake package is for one architecture, which a cross build would not find.
find_path(UTF8CPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)

muster_library(base COLD PUBLIC muster_platform fmt::fmt PRIVATE nlohmann_json::nlohmann_json imported::zstd)
target_include_directories(muster_base SYSTEM PRIVATE "${UTF8CPP_INCLUDE_DIR}")
