muster_library(fuzz PRIVATE muster_analysis muster_authoring muster_bake muster_live muster_pack muster_save muster_scenes muster_trials)
target_compile_definitions(muster_fuzz PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           MUSTER_TEST_MODELS="${MUSTER_TEST_MODELS}")
set_target_properties(muster_fuzz PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

if(MUSTER_FUZZ)
    add_executable(muster-fuzz $<TARGET_OBJECTS:muster_fuzz>)
    target_link_libraries(muster-fuzz PRIVATE muster_fuzz)
    target_link_options(muster-fuzz PRIVATE -fsanitize=fuzzer)
    # Tracing comparisons finds magic numbers. It would slow a simulation, and the search for "did you mean".
    foreach(folder timeline live pack analysis authoring trials)
        target_compile_options(muster_${folder} PRIVATE -fsanitize-coverage=trace-cmp)
    endforeach()
else()
    # Never run here: it is compiled so that it keeps up with the product, and for the lint.
    target_compile_options(muster_fuzz PRIVATE -O0)
endif()
