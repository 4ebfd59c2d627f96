# A toolchain file: builds for Windows on Debian, with clang and MinGW-w64's headers and libraries. MinGW's own g++
# misaligns AVX values on the stack.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

set(triple x86_64-w64-mingw32)
set(gcc_driver ${triple}-g++-posix)
execute_process(COMMAND ${gcc_driver} -print-libgcc-file-name OUTPUT_VARIABLE libgcc COMMAND_ERROR_IS_FATAL ANY)
cmake_path(GET libgcc PARENT_PATH gcc_folder)

set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_RC_COMPILER ${triple}-windres)
set(CMAKE_C_COMPILER_TARGET ${triple})
set(CMAKE_CXX_COMPILER_TARGET ${triple})

# MinGW's libstdc++ was built with emulated thread-local storage, and shares some of it with its headers.
set(CMAKE_CXX_FLAGS_INIT -femulated-tls)
# Clang might pick the headers of MinGW's other thread model, which has no std::thread.
set(headers ${gcc_folder}/include/c++)
string(APPEND CMAKE_CXX_FLAGS_INIT " -nostdinc++ -isystem ${headers} -isystem ${headers}/${triple} -isystem ${headers}/backward")
# MinGW's intrin.h defines a function that clang's headers have too, and includes a header that clang has retired.
set(CMAKE_C_FLAGS_INIT "-D__INTRINSIC_DEFINED___cpuidex -D_CLANG_DISABLE_CRT_DEPRECATION_WARNINGS")
string(APPEND CMAKE_CXX_FLAGS_INIT " ${CMAKE_C_FLAGS_INIT}")
# Static, so that what is built needs only Windows' own libraries.
foreach(kind EXE SHARED MODULE)
    set(CMAKE_${kind}_LINKER_FLAGS_INIT "-fuse-ld=lld-19 -static -pthread -L${gcc_folder}")
endforeach()

# Nothing of the host's may be found.
list(APPEND CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH} /usr/${triple})
foreach(kind LIBRARY INCLUDE PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
