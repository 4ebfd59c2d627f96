find_package(nlohmann_json REQUIRED)

muster_tests(muster_scenes)
muster_long_tests(movement.crowds)
target_link_libraries(movement_orca_test PRIVATE nlohmann_json::nlohmann_json)
target_compile_definitions(movement_orca_test PRIVATE ORCA_CASES="${CMAKE_CURRENT_SOURCE_DIR}/orca_cases.json")
