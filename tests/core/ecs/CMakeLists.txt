muster_tests(muster_ecs)
