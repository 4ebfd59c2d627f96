muster_tests()
target_compile_definitions(layout_include_order_test PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
