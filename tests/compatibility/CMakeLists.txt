muster_command_tests()
add_dependencies(compatibility_version1_test muster_shared)
target_compile_definitions(compatibility_version1_test PRIVATE
                           MUSTER_LIBRARY_DIR="$<TARGET_FILE_DIR:muster_shared>"
                           MUSTER_SANITIZED=$<BOOL:${MUSTER_SANITIZE}>)

set(v1 "${CMAKE_CURRENT_SOURCE_DIR}/v1")
add_custom_target(fixtures
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/core/api/include/muster/muster.h" muster.h
    COMMAND muster export scenario.json --target pack --out battle.pack
    COMMAND cc game.c -o "${CMAKE_CURRENT_BINARY_DIR}/game" $<TARGET_LINKER_FILE:muster_shared>
            -Wl,-rpath,$<TARGET_FILE_DIR:muster_shared>
    COMMAND "${CMAKE_CURRENT_BINARY_DIR}/game" battle.pack run.rec
    COMMAND muster --version > made_by.txt
    DEPENDS muster_shared
    WORKING_DIRECTORY "${v1}"
    COMMENT "Remaking the fixtures of version 1")
