find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Recast REQUIRED)
find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)

muster_library(export COLD PUBLIC muster_scenario
               PRIVATE muster_bake muster_pack muster_timeline nlohmann_json::nlohmann_json PNG::PNG Recast::Detour)
target_include_directories(muster_export SYSTEM PRIVATE "${TINYGLTF_INCLUDE_DIR}")
target_compile_definitions(muster_export PRIVATE TINYGLTF_NO_STB_IMAGE TINYGLTF_NO_STB_IMAGE_WRITE)
set_source_files_properties(tiny_gltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
