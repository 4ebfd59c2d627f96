# What `cmake --install` and the .deb hold. The component `runtime` is all that a game needs.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/Muster")
set(CMAKE_INSTALL_DOCDIR "${CMAKE_INSTALL_DATAROOTDIR}/doc/muster")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME runtime)
install(TARGETS muster_shared muster_static EXPORT Muster INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/core/api/include/" TYPE INCLUDE)
install(EXPORT Muster NAMESPACE Muster:: FILE MusterConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(MusterConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/MusterConfigVersion.cmake" DESTINATION "${package_folder}")

# muster.pc finds the rest from its own place, so any prefix will do.
file(RELATIVE_PATH pc_to_headers "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN MUSTER_SYSTEM_LIBRARIES " -l" pc_libraries)
configure_file(muster.pc.in muster.pc @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/muster.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/examples" TYPE DOC USE_SOURCE_PERMISSIONS)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" TYPE DOC RENAME copyright)
include(manual.cmake)

if(NOT MUSTER_TOOLS)
    return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME tools)
install(TARGETS muster muster-editor)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/resources/scenarios" DESTINATION "${CMAKE_INSTALL_DATADIR}/muster")
install(FILES "${PROJECT_SOURCE_DIR}/resources/scenario.schema.json" DESTINATION "${CMAKE_INSTALL_DATADIR}/muster")
install(FILES muster-editor.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES "${PROJECT_SOURCE_DIR}/resources/icons/muster.svg"
        DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME muster)
set(CPACK_PACKAGE_CONTACT "Muster's maintainers")
set(CPACK_PACKAGE_DESCRIPTION "The editor, the muster command, the sample scenarios, and libmuster with its C header.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, libgl1-mesa-dri, fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "parallel")
include(CPack)
