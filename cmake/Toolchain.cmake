# Compiler settings for every target.

option(MUSTER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# moc reads no generated file, so it need not wait for a target's libraries.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
# The expression keeps Visual Studio from adding a folder for the configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

# Qt's `emit` macro breaks oneTBB's headers.
add_compile_definitions(QT_NO_KEYWORDS)

if(MSVC)
    include(Msvc)
else()
    include(GccAndClang)
endif()
