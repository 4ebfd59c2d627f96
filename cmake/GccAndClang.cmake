# Settings for g++ and clang, on any system.

set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

if(NOT PROJECT_IS_TOP_LEVEL)
    # A game's own flags must not reorder the simulation's sums.
    add_compile_options(-fno-fast-math)
    add_link_options(-fno-fast-math)
endif()
# A fused multiply-add rounds once where other CPUs round twice, so runs would differ between machines.
add_compile_options(-ffp-contract=off -fno-math-errno)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    # GCC would clear a small struct with `rep stos`, which takes longer to start than plain stores to finish.
    add_compile_options(-mmemset-strategy=vector_loop:256:noalign,libcall:-1:noalign)
endif()

set(MUSTER_WARNINGS -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
                    -Wnon-virtual-dtor -Woverloaded-virtual -Werror)
# GCC takes each source of a unity batch for a header, where a member of a file-local type would be a fault.
set(MUSTER_UNITY_WARNINGS $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
list(APPEND MUSTER_WARNINGS ${MUSTER_UNITY_WARNINGS})
# Clang finds a deprecated call inside libstdc++ 12's own `stable_sort`.
list(APPEND MUSTER_WARNINGS $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
if(NOT PROJECT_IS_TOP_LEVEL)
    # A newer compiler's warning must not stop a game's build.
    list(REMOVE_ITEM MUSTER_WARNINGS -Werror)
endif()

if(WIN32)
    # As much stack as a thread has on Linux. Only the pages that are used take memory.
    add_link_options(LINKER:--stack,8388608)
endif()

if(MUSTER_SANITIZE)
    add_compile_options(-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()

find_program(CCACHE ccache)
if(CCACHE)
    # Without this sloppiness ccache gives up on every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
                                    "CCACHE_SLOPPINESS=pch_defines,time_macros" "${CCACHE}")
endif()

find_program(MOLD mold)
if(MOLD AND NOT WIN32)
    add_link_options(-fuse-ld=mold)
endif()
