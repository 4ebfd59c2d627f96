# Builds Muster's dependencies from Debian's source packages, as static libraries for an SDK to hold, and collects their
# licences in THIRD-PARTY-NOTICES.txt. `./dev` runs this outside the tree. See docs/packages.md.
cmake_minimum_required(VERSION 3.25)
project(MusterLibraries LANGUAGES C CXX)
include(ExternalProject)

set(prefix "${CMAKE_INSTALL_PREFIX}")
set(sources "${PROJECT_BINARY_DIR}/sources")
set(notices "${prefix}/THIRD-PARTY-NOTICES.txt")
# Detour's searches reach the hashes, so it may not fuse a multiply and an add either.
set(flags "-O2 -DNDEBUG -w -ffp-contract=off -ffunction-sections -fdata-sections")
set(CMAKE_C_FLAGS_RELEASE "${flags}")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
file(MAKE_DIRECTORY "${prefix}/include")
file(WRITE "${notices}" "Muster's binaries hold the software below. Ship this file with them.\n")

function(add_notice name file)
    file(READ "${file}" text)
    string(REPEAT = 80 rule)
    file(APPEND "${notices}" "\n${rule}\n${name}\n${rule}\n\n${text}")
endfunction()

function(fetch package)
    if(NOT EXISTS "${sources}/${package}")
        message(STATUS "Fetching ${package}")
        execute_process(COMMAND "${PROJECT_SOURCE_DIR}/fetch_source" ${package} "${sources}/${package}"
                        COMMAND_ERROR_IS_FATAL ANY)
    endif()
endfunction()

# library(<source package> [NOTICE <name> <licence file>] [FOLDER <of its CMake project>] [AFTER <package>]
#         [FLAGS <compiler flags>] [OPTIONS <variable=value>...])
function(library package)
    cmake_parse_arguments(PARSE_ARGV 1 the "" "FOLDER;AFTER;FLAGS" "NOTICE;OPTIONS")
    fetch(${package})
    if(the_NOTICE)
        list(POP_FRONT the_NOTICE name)
        file(GLOB licence "${sources}/${package}/${the_NOTICE}")
        add_notice("${name}" "${licence}")
    endif()
    list(APPEND the_OPTIONS CMAKE_BUILD_TYPE=Release BUILD_SHARED_LIBS=OFF BUILD_TESTING=OFF
         CMAKE_POSITION_INDEPENDENT_CODE=ON CMAKE_INSTALL_LIBDIR=lib "CMAKE_INSTALL_PREFIX=${prefix}"
         "CMAKE_PREFIX_PATH=${prefix}" "CMAKE_TOOLCHAIN_FILE=${CMAKE_TOOLCHAIN_FILE}"
         "CMAKE_C_FLAGS_RELEASE=${flags} ${the_FLAGS}" "CMAKE_CXX_FLAGS_RELEASE=${flags} ${the_FLAGS}")
    list(TRANSFORM the_OPTIONS PREPEND -D)
    ExternalProject_Add(${package} SOURCE_DIR "${sources}/${package}" SOURCE_SUBDIR "${the_FOLDER}" DEPENDS ${the_AFTER}
                        CMAKE_ARGS ${the_OPTIONS} LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()

# headers(<binary package> <name> <entry of /usr/include>... [PACKAGE <CMake package> TARGET <target>])
# A library of headers alone suits any system as it is installed here. A cross build must not see the rest of
# /usr/include, so it gets links.
function(headers package name)
    cmake_parse_arguments(PARSE_ARGV 2 the "" "PACKAGE;TARGET" "")
    foreach(entry IN LISTS the_UNPARSED_ARGUMENTS)
        file(CREATE_LINK /usr/include/${entry} "${prefix}/include/${entry}" SYMBOLIC)
    endforeach()
    if(the_PACKAGE)
        file(WRITE "${prefix}/lib/cmake/${the_PACKAGE}/${the_PACKAGE}Config.cmake"
             "if(NOT TARGET ${the_TARGET})\n"
             "    add_library(${the_TARGET} INTERFACE IMPORTED)\n"
             "    target_include_directories(${the_TARGET} INTERFACE \"${prefix}/include\")\n"
             "endif()\n")
    endif()
    # Debian keeps no plain licence for Boost, whose own asks for no notice with a binary.
    if(NOT name STREQUAL Boost)
        add_notice("${name}" /usr/share/doc/${package}/copyright)
    endif()
endfunction()

# ---- What the runtime uses

library(fmtlib NOTICE fmt "LICENSE*" OPTIONS FMT_DOC=OFF FMT_TEST=OFF)
library(highway NOTICE Highway LICENSE OPTIONS HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF
        # Or it would run a program of its own, which a cross build cannot.
        CMAKE_CROSSCOMPILING_EMULATOR=true)
if(WIN32)
    # It must export nothing from muster.dll. It learns that a game's thread has ended from DllMain, as it would in a
    # DLL of its own: its way for a static build keeps the DLL loaded for as long as that thread lives.
    set(tbb_flags "-D__TBB_detail__export_H -DTBB_EXPORT= -U__TBB_SOURCE_DIRECTLY_INCLUDED -U__TBB_DYNAMIC_LOAD_ENABLED")
endif()
library(onetbb NOTICE oneTBB LICENSE.txt FLAGS "${tbb_flags}"
        OPTIONS TBB_TEST=OFF TBB_STRICT=OFF TBBMALLOC_BUILD=OFF TBB_ENABLE_IPO=OFF TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON)
library(libzstd NOTICE Zstandard LICENSE FOLDER build/cmake
        OPTIONS ZSTD_BUILD_PROGRAMS=OFF ZSTD_BUILD_SHARED=OFF ZSTD_LEGACY_SUPPORT=OFF ZSTD_MULTITHREAD_SUPPORT=OFF)
library(recastnavigation NOTICE "Recast and Detour" License.txt
        OPTIONS RECASTNAVIGATION_DEMO=OFF RECASTNAVIGATION_TESTS=OFF RECASTNAVIGATION_EXAMPLES=OFF)

# Its own CMake project leaves out the choice of SIMD at run time.
fetch(xxhash)
add_notice(xxHash "${sources}/xxhash/LICENSE")
add_library(xxhash STATIC "${sources}/xxhash/xxhash.c" "${sources}/xxhash/xxh_x86dispatch.c")
set_target_properties(xxhash PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${prefix}/lib")
file(COPY "${sources}/xxhash/xxhash.h" "${sources}/xxhash/xxh_x86dispatch.h" DESTINATION "${prefix}/include")

headers(libboost-dev Boost boost PACKAGE Boost TARGET Boost::headers)
headers(nlohmann-json3-dev "JSON for Modern C++" nlohmann PACKAGE nlohmann_json TARGET nlohmann_json::nlohmann_json)
headers(libutfcpp-dev UTF8-CPP utf8 utf8.h)

if(NOT WIN32)
    return()
endif()

# These are installed already. GCC's own runtime libraries ask for no notice.
fetch(mingw-w64)
add_notice("MinGW-w64's runtime" "${sources}/mingw-w64/COPYING.MinGW-w64-runtime/COPYING.MinGW-w64-runtime.txt")
add_notice(winpthreads "${sources}/mingw-w64/mingw-w64-libraries/winpthreads/COPYING")

# ---- What only muster.exe uses

file(APPEND "${notices}" "\n\nThe rest is in muster.exe alone. A game that ships only muster.dll may leave it out.\n")

headers(libcli11-dev CLI11 CLI PACKAGE CLI11 TARGET CLI11::CLI11)
headers(libtinygltf-dev TinyGLTF tiny_gltf.h)
library(meshoptimizer NOTICE meshoptimizer LICENSE.md)
# Debian has this one built for Windows.
add_notice(zlib /usr/share/doc/libz-mingw-w64/copyright)
library(libpng1.6 NOTICE libpng LICENSE OPTIONS PNG_SHARED=OFF PNG_EXECUTABLES=OFF PNG_TESTS=OFF AWK=OFF ZLIB_USE_STATIC_LIBS=ON)

library(draco NOTICE Draco LICENSE)

set(readers OBJ FBX GLTF)
list(TRANSFORM readers REPLACE ".+" "ASSIMP_BUILD_\\0_IMPORTER=ON")
library(assimp NOTICE Assimp LICENSE AFTER draco FLAGS "-I${prefix}/include -DASSIMP_ENABLE_DRACO"
        OPTIONS ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF ${readers} ASSIMP_NO_EXPORT=ON DRACO_LIBRARIES=draco::draco
                ASSIMP_BUILD_MINIZIP=ON ASSIMP_BUILD_ZLIB=OFF ZLIB_USE_STATIC_LIBS=ON ASSIMP_BUILD_TESTS=OFF
                ASSIMP_WARNINGS_AS_ERRORS=OFF)
add_notice("RapidJSON, in Assimp" "${sources}/assimp/contrib/rapidjson/license.txt")
# Debian takes these two out of Assimp's source. Muster reads no zip, so minizip need only compile.
fetch(minizip)
fetch(libstb)
add_notice("stb_image, in Assimp" "${sources}/libstb/LICENSE")
file(CREATE_LINK "${sources}/minizip" "${sources}/assimp/contrib/unzip" SYMBOLIC)
file(TOUCH "${sources}/minizip/crypt.c")
file(CREATE_LINK "${sources}/libstb" "${sources}/assimp/contrib/stb" SYMBOLIC)

# ---- What only the tests use, to build examples/base_defence

set(unused AUDIO DIRECTX HAPTIC HIDAPI JOYSTICK OPENGL OPENGLES SENSOR SHARED TEST VULKAN)
list(TRANSFORM unused REPLACE ".+" "SDL_\\0=OFF")
library(libsdl2 OPTIONS ${unused})
