muster_tests(muster_math)
target_sources(math_math_test PRIVATE lane_results.cpp)
