find_package(Qt6 REQUIRED COMPONENTS Widgets)

# The templates and presets, where a program looks for them.
file(CREATE_LINK "${PROJECT_BINARY_DIR}/share" "${PROJECT_BINARY_DIR}/tests/share" SYMBOLIC)

set(windowless document history viewport)
set(windowed authoring battle debugger stress window)

foreach(name IN LISTS windowless windowed)
    set(target editor_ui_${name}_test)
    add_executable(${target} ${name}_test.cpp)
    target_link_libraries(${target} PRIVATE Qt6::Test muster_window muster_open)
    target_compile_options(${target} PRIVATE ${MUSTER_WARNINGS})
    target_precompile_headers(${target} REUSE_FROM muster_editor_headers)
    set_target_properties(${target} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    if(name IN_LIST windowless)
        add_test(NAME editor_ui.${name} COMMAND ${target})
    else()
        add_test(NAME editor_ui.${name}
                 COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24" $<TARGET_FILE:${target}>)
        # Qt 3D and Mesa leak a few kilobytes at exit.
        set_tests_properties(editor_ui.${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;ASAN_OPTIONS=detect_leaks=0")
    endif()
endforeach()
target_compile_definitions(editor_ui_window_test PRIVATE MUSTER_EDITOR="$<TARGET_FILE:muster-editor>")
add_dependencies(editor_ui_window_test muster-editor)
target_compile_definitions(editor_ui_authoring_test PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>")
add_dependencies(editor_ui_authoring_test muster)
