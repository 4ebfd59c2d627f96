muster_command_tests()
add_dependencies(portability_hashes_test muster_shared)
target_compile_definitions(portability_hashes_test PRIVATE MUSTER_LIBRARY_DIR="$<TARGET_FILE_DIR:muster_shared>"
                           MUSTER_SANITIZED=$<BOOL:${MUSTER_SANITIZE}>)

add_custom_target(hashes
    COMMAND "${CMAKE_COMMAND}" -E env MUSTER_RENEW_HASHES=1 $<TARGET_FILE:portability_hashes_test>
    COMMENT "Pinning the hashes again")
add_dependencies(hashes portability_hashes_test)
add_dependencies(fixtures hashes)
