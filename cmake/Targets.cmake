# The two kinds of target: a folder of the product, and a test.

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
    set_target_properties(muster_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
endfunction()

# muster_tests(<library>...)
# Makes each <name>_test.cpp in the current folder a Qt Test program, named <folder>.<name> in CTest.
function(muster_tests)
    get_filename_component(folder "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
    file(GLOB files CONFIGURE_DEPENDS *_test.cpp)
    foreach(file IN LISTS files)
        get_filename_component(stem "${file}" NAME_WE)
        string(REGEX REPLACE "_test$" "" name "${stem}")
        set(target ${folder}_${stem})
        add_executable(${target} "${file}")
        target_link_libraries(${target} PRIVATE Qt6::Test muster_test_headers ${ARGN})
        target_precompile_headers(${target} REUSE_FROM muster_test_headers)
        set_target_properties(${target} PROPERTIES AUTOMOC ON
                              RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
        # A test includes its own moc output, so this file is empty, and loading the header is all that it would cost.
        set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp"
                                    PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
        add_test(NAME ${folder}.${name} COMMAND ${target})
        if(CMAKE_CURRENT_SOURCE_DIR MATCHES "/tests/core/[^/]+$")
            add_dependencies(core_tests ${target})
            set_tests_properties(${folder}.${name} PROPERTIES LABELS core)
        endif()
    endforeach()
endfunction()

# muster_command_tests(<library>...)
# As muster_tests, for tests that run `muster` through tests/workspace.h.
function(muster_command_tests)
    muster_tests(${ARGN})
    get_directory_property(targets BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        add_dependencies(${target} muster)
        target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
        target_compile_definitions(${target} PRIVATE MUSTER_PROGRAM="$<TARGET_FILE:muster>"
                                   MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    endforeach()
endfunction()

# muster_long_tests(<test>...)
# Starts them before all others, so that no core is left to finish one alone.
function(muster_long_tests)
    set_tests_properties(${ARGN} PROPERTIES COST 1000)
endfunction()
