find_package(CLI11 REQUIRED)
find_package(Recast REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(muster-bench ${sources})
target_link_libraries(muster-bench PRIVATE muster_bake muster_ecs muster_scenes muster_timeline CLI11::CLI11 Recast::DetourCrowd)
target_compile_options(muster-bench PRIVATE ${MUSTER_WARNINGS})

# Small runs, which keep the benchmarks working and check that the peer really moves. No time is asserted.
add_test(NAME benchmarks.run COMMAND muster-bench --agents 300 --ticks 30)
