muster_command_tests()
target_compile_definitions(app_command_test PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
target_link_libraries(app_overflow_test PRIVATE muster_cli muster_api muster_math)
