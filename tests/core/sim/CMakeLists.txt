muster_tests(muster_scenes)
muster_long_tests(sim.determinism sim.random_battles)
target_compile_definitions(sim_determinism_test PRIVATE SIEGE="${PROJECT_SOURCE_DIR}/resources/scenarios/siege.json")
