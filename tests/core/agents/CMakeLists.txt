muster_tests(muster_scenes)
