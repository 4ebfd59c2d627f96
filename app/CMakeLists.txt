add_subdirectory(cli)

add_executable(muster main.cpp)
target_link_libraries(muster PRIVATE muster_cli muster_platform)
target_compile_options(muster PRIVATE ${MUSTER_WARNINGS})
# Its import library would otherwise take the name of muster.dll's.
set_target_properties(muster PROPERTIES ARCHIVE_OUTPUT_NAME muster_exe)

if(MUSTER_EDITOR)
    add_executable(muster-editor WIN32 editor_main.cpp)
    target_link_libraries(muster-editor PRIVATE muster_window)
    target_compile_options(muster-editor PRIVATE ${MUSTER_WARNINGS})
    target_compile_definitions(muster-editor PRIVATE MUSTER_VERSION="${PROJECT_VERSION}")
endif()

add_custom_target(schema
    COMMAND muster schema > docs/fields.md
    COMMAND muster schema --json > resources/scenario.schema.json
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Regenerating the field reference and the JSON Schema")

add_custom_target(csharp
    COMMAND "${PROJECT_SOURCE_DIR}/tools/make_csharp.py"
    COMMENT "Regenerating the C# binding")
