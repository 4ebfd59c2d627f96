# Settings for Visual Studio's compilers. They have never been tried.

# /fp:precise fuses no multiply and add from Visual Studio 2022 on. Runs would otherwise differ between machines.
add_compile_options(/fp:precise /utf-8 /permissive- /bigobj $<$<CXX_COMPILER_ID:MSVC>:/Zc:preprocessor>)
add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
# As much stack as a thread has on Linux. Only the pages that are used take memory.
add_link_options(/STACK:8388608)

set(MUSTER_WARNINGS /W3)
