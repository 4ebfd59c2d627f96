muster_tests(muster_scenes muster_analysis)
muster_long_tests(behavior.combat)
target_compile_definitions(behavior_orders_test PRIVATE SAMPLES="${PROJECT_SOURCE_DIR}/resources/scenarios/")
