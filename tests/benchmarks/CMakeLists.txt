find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(muster-bench ${sources})
target_link_libraries(muster-bench PRIVATE muster_api muster_bake muster_ecs muster_open muster_save muster_scenes muster_analysis CLI11::CLI11 Recast::DetourCrowd)
set_target_properties(muster-bench PROPERTIES UNITY_BUILD ON)
target_compile_definitions(muster-bench PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(muster-bench PRIVATE ${MUSTER_WARNINGS})

find_package(RVO CONFIG QUIET)
if(RVO_FOUND)
    target_link_libraries(muster-bench PRIVATE RVO::RVO)
    target_compile_definitions(muster-bench PRIVATE MUSTER_WITH_RVO)
endif()

# Small runs, which keep the benchmarks working and check that the peer really moves. No time is asserted.
add_test(NAME benchmarks.run COMMAND muster-bench --agents 300 --ticks 30)
