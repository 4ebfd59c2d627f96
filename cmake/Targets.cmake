# The kinds of target: another's library, a folder of the product, and a program of tests.

# muster_import(<library> <header>)
# Finds a library whose CMake package is missing, or differs between packagers, as the target imported::<library>.
function(muster_import library header)
    find_path(${library}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    add_library(imported::${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(imported::${library} PROPERTIES IMPORTED_LOCATION "${${library}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${${library}_INCLUDE_DIR}")
endfunction()

# muster_library(<name> [COLD] [PUBLIC <library>...] [PRIVATE <library>...])
# Makes the current folder's sources the static library muster_<name>. COLD says that ticks spend little time in it.
function(muster_library name)
    cmake_parse_arguments(PARSE_ARGV 1 link "COLD" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(muster_${name} STATIC ${sources})
    target_include_directories(muster_${name} PUBLIC "${PROJECT_SOURCE_DIR}")
    target_link_libraries(muster_${name} PUBLIC ${link_PUBLIC} PRIVATE ${link_PRIVATE})
    target_compile_options(muster_${name} PRIVATE ${MUSTER_WARNINGS})
    # Under sanitizers, optimising it would take longer than the tests spend in it. A fuzzer runs it for minutes.
    if(link_COLD AND MUSTER_SANITIZE AND NOT MUSTER_FUZZ)
        target_compile_options(muster_${name} PRIVATE -O0)
    endif()
    # Headers and their templates take most of a file's compile time, so sources are compiled in batches.
    set_target_properties(muster_${name} PROPERTIES UNITY_BUILD ON)
endfunction()

# muster_tests(<program> <folder>... [WINDOWED <suite>...])
# Makes one Qt Test program of the folders' sources. Each <name>_test.cpp is a suite, named <folder>.<name> in CTest.
function(muster_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 suites "" "" WINDOWED)
    list(TRANSFORM suites_UNPARSED_ARGUMENTS APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${program} ${sources})
    target_link_libraries(${program} PRIVATE muster_suite)
    set_target_properties(${program} PROPERTIES AUTOMOC ON UNITY_BUILD ON
                          RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")

    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    list(TRANSFORM sources REPLACE ".*/(.+)/(.+)_test\\.cpp$" "\\1.\\2" OUTPUT_VARIABLE names)
    foreach(name IN LISTS names)
        if(name IN_LIST suites_WINDOWED)
            add_test(NAME ${name} COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1366x768x24"
                                          $<TARGET_FILE:${program}> ${name})
            # Qt 3D and Mesa leak a few kilobytes at exit.
            set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;ASAN_OPTIONS=detect_leaks=0")
        else()
            add_test(NAME ${name} COMMAND ${program} ${name})
        endif()
        set_tests_properties(${name} PROPERTIES LABELS ${program})
    endforeach()
endfunction()
