find_package(Qt6 REQUIRED COMPONENTS Test)

# Qt defines each test's folders as macros, so no two folders could share a precompiled header, nor two clones
# a compiler cache.
get_target_property(definitions Qt6::Test INTERFACE_COMPILE_DEFINITIONS)
list(FILTER definitions EXCLUDE REGEX QT_TESTCASE_)
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

# Qt Test's headers, compiled once for every test.
file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
add_library(muster_test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/test_headers.cpp")
target_link_libraries(muster_test_headers PRIVATE Qt6::Test)
target_precompile_headers(muster_test_headers PRIVATE <QTest> <filesystem> <random> <ranges>)
# A test's own code takes longer to optimise than to run.
target_compile_options(muster_test_headers PUBLIC -O0)

# What `./dev --sanitized test` builds.
add_custom_target(core_tests)

# Every folder with a CMakeLists.txt holds the tests of the product folder of that name.
file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt */*/CMakeLists.txt)
foreach(file IN LISTS folders)
    get_filename_component(folder "${file}" DIRECTORY)
    add_subdirectory("${folder}")
endforeach()
