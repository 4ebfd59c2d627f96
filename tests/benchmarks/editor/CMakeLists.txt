foreach(name editor editing history)
    add_executable(muster-${name}-bench ${name}_bench.cpp ../process_usage.cpp ../targets.cpp)
    target_link_libraries(muster-${name}-bench PRIVATE muster_scenes muster_window)
    target_compile_options(muster-${name}-bench PRIVATE ${MUSTER_WARNINGS})
    target_precompile_headers(muster-${name}-bench REUSE_FROM muster_editor_headers)
endforeach()
target_sources(muster-editor-bench PRIVATE ../hill_country.cpp)
target_compile_definitions(muster-editor-bench PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Small runs, which keep them working. No time is asserted.
add_test(NAME benchmarks.editing COMMAND muster-editing-bench 400)
add_test(NAME benchmarks.history COMMAND muster-history-bench 1000 2)
