muster_tests(muster_scenes)
target_compile_definitions(sim_determinism_test PRIVATE SIEGE="${PROJECT_SOURCE_DIR}/resources/scenarios/siege.json")
