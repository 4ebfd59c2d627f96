# The .deb, which uses the system's libraries.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Muster's maintainers")
set(CPACK_PACKAGE_DESCRIPTION "The editor, the muster command, the sample scenarios, and libmuster with its C header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, where dpkg-shlibdeps cannot see them. Debian 12 has the SVG plugins in libqt6svg6.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.5), libgl1-mesa-dri, fonts-dejavu-core, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "parallel")
include(CPack)
