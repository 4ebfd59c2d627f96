add_subdirectory(cli)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_cli)
target_compile_options(muster PRIVATE ${MUSTER_WARNINGS})

add_executable(muster-editor editor_main.cpp)
target_link_libraries(muster-editor PRIVATE muster_window)
target_compile_options(muster-editor PRIVATE ${MUSTER_WARNINGS})
target_compile_definitions(muster-editor PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")

add_custom_target(schema
    COMMAND muster schema > docs/fields.md
    COMMAND muster schema --json > resources/scenario.schema.json
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Regenerating the field reference and the JSON Schema")

add_custom_target(csharp
    COMMAND "${PROJECT_SOURCE_DIR}/tools/make_csharp.py"
    COMMENT "Regenerating the C# binding")
