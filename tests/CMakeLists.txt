find_package(Qt6 REQUIRED COMPONENTS Test Widgets)
find_package(assimp REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(Recast REQUIRED)

# Real meshes, from Debian's assimp-testmodels.
set(MUSTER_TEST_MODELS /usr/share/assimp/models CACHE PATH "The folder of Assimp's test models")

add_subdirectory(scenes)
add_subdirectory(benchmarks)
add_subdirectory(benchmarks/editor)
add_subdirectory(fuzz)

# Qt defines the build folder as a macro, which would keep two clones from sharing a compiler cache.
get_target_property(definitions Qt6::Test INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX QT_TESTCASE_)
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

add_library(muster_suite OBJECT suite.cpp)
target_include_directories(muster_suite PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(muster_suite PUBLIC Qt6::Test)
target_compile_definitions(muster_suite INTERFACE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# A test's own code takes longer to optimise than to run.
target_compile_options(muster_suite PUBLIC -O0 ${MUSTER_UNITY_WARNINGS})

muster_tests(core_tests core)
target_link_libraries(core_tests PRIVATE muster_shared muster_analysis muster_authoring muster_bake muster_live muster_pack muster_save muster_trials
                      muster_scenes assimp::assimp nlohmann_json::nlohmann_json PNG::PNG)
target_compile_definitions(core_tests PRIVATE MUSTER_TEST_MODELS="${MUSTER_TEST_MODELS}")
# mold keeps the first copy of an inline function, so the optimised copies go ahead of the tests' own.
foreach(folder movement behavior navigation world agents lod sim ecs state math bake scenes)
    target_link_options(core_tests PRIVATE $<TARGET_FILE:muster_${folder}>)
endforeach()
target_precompile_headers(core_tests PRIVATE <QTest> <filesystem> <random> <ranges> <fmt/format.h>)
# Highway includes the first again for each instruction set. The second makes up fragments with the product's names.
set_source_files_properties(core/math/lane_results.cpp core/ecs/registry_test.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
# These start first, so that no core is left to finish one alone.
set_tests_properties(behavior.combat movement.crowds sim.determinism sim.random_battles PROPERTIES COST 1000)

muster_tests(editor_tests editor_ui
             WINDOWED editor_ui.attach editor_ui.authoring editor_ui.battle editor_ui.castle editor_ui.debugger editor_ui.forks
                      editor_ui.import editor_ui.looks editor_ui.saves editor_ui.shrink_and_odds editor_ui.stress
                      editor_ui.teaching editor_ui.window editor_ui.workday)
target_link_libraries(editor_tests PRIVATE muster_window muster_open muster_pack muster_scenes)
target_compile_definitions(editor_tests PRIVATE MUSTER_EDITOR="$<TARGET_FILE:muster-editor>"
                           MUSTER_PROGRAM="$<TARGET_FILE:muster>"
                           MUSTER_LIBRARY_DIR="$<TARGET_FILE_DIR:muster_shared>" MUSTER_SANITIZED=$<BOOL:${MUSTER_SANITIZE}>)
add_dependencies(editor_tests muster muster-editor muster_shared)
# The templates and presets, where a program looks for them.
file(CREATE_LINK "${PROJECT_BINARY_DIR}/share" "${PROJECT_BINARY_DIR}/tests/share" SYMBOLIC)

# The product as a whole: the command, the library, the packages and the tree.
muster_tests(product_tests app compatibility csharp layout packaging portability studio)
target_link_libraries(product_tests PRIVATE muster_cli muster_api muster_export muster_math muster_open muster_pack muster_scenes
                      assimp::assimp Qt6::Gui Recast::Detour)
target_compile_definitions(product_tests PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>"
                           MUSTER_LIBRARY_DIR="$<TARGET_FILE_DIR:muster_shared>"
                           MUSTER_BUILD_DIR="${PROJECT_BINARY_DIR}" MUSTER_VERSION="${PROJECT_VERSION}"
                           MUSTER_SANITIZED=$<BOOL:${MUSTER_SANITIZE}>)
add_dependencies(product_tests muster muster_shared muster_static)

# For a change that is meant to change runs. See docs/formats.md.
add_custom_target(hashes
    COMMAND "${CMAKE_COMMAND}" -E env MUSTER_RENEW_HASHES=1 $<TARGET_FILE:product_tests> portability.hashes
    COMMENT "Pinning the hashes again")
add_dependencies(hashes product_tests)
