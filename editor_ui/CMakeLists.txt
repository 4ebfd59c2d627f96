find_package(Qt6 REQUIRED GLOBAL COMPONENTS Widgets Svg 3DCore 3DRender)

# Most of a Qt file's compile time goes on Qt's headers. So they are compiled once.
file(CONFIGURE OUTPUT editor_headers.cpp CONTENT "")
add_library(muster_editor_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/editor_headers.cpp")
target_link_libraries(muster_editor_headers PRIVATE Qt6::Widgets muster_document)
target_compile_options(muster_editor_headers PRIVATE ${MUSTER_WARNINGS})
target_precompile_headers(muster_editor_headers PRIVATE <QApplication> <QBoxLayout> <QLabel> <QMainWindow>
                          <QMatrix4x4> <QMouseEvent> <QPainter> <QTimer> <QTreeView> <QUndoStack> <fmt/format.h>
                          <filesystem> <ranges> <set>)

# muster_editor_library(<name> [PUBLIC <library>...] [PRIVATE <library>...])
function(muster_editor_library name)
    muster_library(${name} ${ARGN})
    set_target_properties(muster_${name} PROPERTIES AUTOMOC ON)
    if(NOT name STREQUAL document)
        target_precompile_headers(muster_${name} REUSE_FROM muster_editor_headers)
    endif()
endfunction()

# muster_editor_resources(<name> <folder>)
# Builds a folder of resources/ into the library muster_<name>, as ":/<folder>/...".
function(muster_editor_resources name folder)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/${folder}/*")
    qt_add_resources(muster_${name} ${folder} PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${files})
endfunction()

# In include order: a folder uses only those above it.
add_subdirectory(document)
add_subdirectory(viewport)
add_subdirectory(tools)
add_subdirectory(panels)
add_subdirectory(debugger)
add_subdirectory(window)

# The editor looks for the samples beside itself, where they are installed. They are copied, since making a link
# takes a privilege on Windows.
file(GLOB_RECURSE samples CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/resources"
     "${PROJECT_SOURCE_DIR}/resources/scenarios/*")
foreach(sample IN LISTS samples)
    configure_file("${PROJECT_SOURCE_DIR}/resources/${sample}" "${PROJECT_BINARY_DIR}/share/muster/${sample}" COPYONLY)
endforeach()
