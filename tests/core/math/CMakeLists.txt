muster_tests(muster_math)
