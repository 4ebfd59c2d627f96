muster_tests(muster_scenes muster_analysis)
target_compile_definitions(behavior_orders_test PRIVATE SAMPLES="${PROJECT_SOURCE_DIR}/resources/scenarios/")
