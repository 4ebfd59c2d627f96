find_package(Recast REQUIRED)

muster_command_tests(Recast::Detour)
