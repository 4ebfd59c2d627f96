find_package(Qt6 REQUIRED COMPONENTS Widgets)

foreach(name battle document viewport window)
    set(target editor_ui_${name}_test)
    add_executable(${target} ${name}_test.cpp)
    target_link_libraries(${target} PRIVATE Qt6::Test muster_window muster_open)
    target_compile_options(${target} PRIVATE ${MUSTER_WARNINGS})
    target_precompile_headers(${target} REUSE_FROM muster_editor_headers)
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
endforeach()
target_compile_definitions(editor_ui_window_test PRIVATE MUSTER_EDITOR="$<TARGET_FILE:muster-editor>")
add_dependencies(editor_ui_window_test muster-editor)

add_test(NAME editor_ui.document COMMAND editor_ui_document_test)
add_test(NAME editor_ui.viewport COMMAND editor_ui_viewport_test)
add_test(NAME editor_ui.window
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24" $<TARGET_FILE:editor_ui_window_test>)
# Qt 3D and Mesa leak a few kilobytes at exit.
set_tests_properties(editor_ui.window PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;ASAN_OPTIONS=detect_leaks=0")

add_test(NAME editor_ui.battle
         COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24" $<TARGET_FILE:editor_ui_battle_test>)
set_tests_properties(editor_ui.battle PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;ASAN_OPTIONS=detect_leaks=0")
