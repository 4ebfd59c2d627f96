# Compiler settings for every target.

option(MUSTER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# moc reads no generated file, so it need not wait for a target's libraries.
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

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
# Qt's `emit` macro breaks oneTBB's headers.
add_compile_definitions(QT_NO_KEYWORDS)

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
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()
