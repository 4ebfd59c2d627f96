muster_tests(muster_pack muster_bake)
