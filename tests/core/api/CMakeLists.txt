muster_tests(muster_shared muster_bake muster_pack muster_timeline)
target_compile_definitions(api_functions_test PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
