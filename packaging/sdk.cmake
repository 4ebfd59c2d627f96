# The SDK archive, whose library holds its dependencies.
install(FILES "${MUSTER_SDK_NOTICES}" DESTINATION . COMPONENT runtime)
install(FILES "${PROJECT_SOURCE_DIR}/LICENSE" DESTINATION . RENAME LICENSE.txt COMPONENT runtime)

if(WIN32)
    set(CPACK_GENERATOR ZIP)
else()
    set(CPACK_GENERATOR TGZ)
endif()
string(TOLOWER "muster-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-x86_64" CPACK_PACKAGE_FILE_NAME)
include(CPack)
