add_executable(muster-editor-bench frames_bench.cpp ../targets.cpp)
target_link_libraries(muster-editor-bench PRIVATE muster_scenes muster_window)
target_compile_options(muster-editor-bench PRIVATE ${MUSTER_WARNINGS})
target_precompile_headers(muster-editor-bench REUSE_FROM muster_editor_headers)

add_executable(muster-editing-bench editing_bench.cpp ../targets.cpp)
target_link_libraries(muster-editing-bench PRIVATE muster_scenes muster_window)
target_compile_options(muster-editing-bench PRIVATE ${MUSTER_WARNINGS})
target_precompile_headers(muster-editing-bench REUSE_FROM muster_editor_headers)
# A small run, which keeps it working. No time is asserted.
add_test(NAME benchmarks.editing COMMAND muster-editing-bench 400)
