muster_command_tests()
add_dependencies(packaging_installed_test muster_shared muster_static)
target_compile_definitions(packaging_installed_test PRIVATE MUSTER_BUILD_DIR="${PROJECT_BINARY_DIR}"
                           MUSTER_SANITIZED=$<BOOL:${MUSTER_SANITIZE}>)
