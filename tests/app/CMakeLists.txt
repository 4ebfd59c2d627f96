muster_tests()
add_dependencies(app_command_test muster)
target_compile_definitions(app_command_test PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>"
                           MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}" MUSTER_VERSION="${PROJECT_VERSION}")
