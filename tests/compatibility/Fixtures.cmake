# The targets that remake what the tests hold the product to. See docs/formats.md.

set(v1 "${CMAKE_CURRENT_LIST_DIR}/v1")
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

add_custom_target(hashes
    COMMAND "${CMAKE_COMMAND}" -E env MUSTER_RENEW_HASHES=1 $<TARGET_FILE:product_tests> portability.hashes
    COMMENT "Pinning the hashes again")
add_dependencies(hashes product_tests)
add_dependencies(fixtures hashes)
