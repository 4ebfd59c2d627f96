muster_library(platform COLD)

if(WIN32)
    set_source_files_properties(posix/system.cpp PROPERTIES HEADER_FILE_ONLY ON)
    target_compile_definitions(muster_platform PUBLIC NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
    # The last two are for Boost.Asio.
    target_link_libraries(muster_platform PRIVATE shell32 ws2_32 mswsock)
else()
    set_source_files_properties(windows/system.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
