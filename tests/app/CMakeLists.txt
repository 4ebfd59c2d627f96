muster_command_tests()
target_compile_definitions(app_command_test PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
