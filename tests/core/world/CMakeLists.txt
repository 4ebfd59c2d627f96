muster_tests(muster_bake)
