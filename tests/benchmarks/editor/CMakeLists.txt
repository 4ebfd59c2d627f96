add_executable(muster-editor-bench frames_bench.cpp ../targets.cpp)
target_link_libraries(muster-editor-bench PRIVATE muster_scenes muster_window)
target_compile_options(muster-editor-bench PRIVATE ${MUSTER_WARNINGS})
target_precompile_headers(muster-editor-bench REUSE_FROM muster_editor_headers)
