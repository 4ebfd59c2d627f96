muster_library(api COLD PRIVATE muster_live muster_pack muster_save muster_timeline)
target_include_directories(muster_api PUBLIC include)
math(EXPR number "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(muster_api PRIVATE MUSTER_BUILDING_LIBRARY MUSTER_PROJECT_VERSION_NUMBER=${number})

# The shared and the static library are each made of these folders, whole.
set(folders api save pack live timeline sim lod behavior movement agents navigation world scenario ecs state jobs math
            base platform)
list(TRANSFORM folders REPLACE ".+" "$<TARGET_OBJECTS:muster_\\0>" OUTPUT_VARIABLE objects)
# By name, so that an installed package needs no other package's CMake files.
set(MUSTER_SYSTEM_LIBRARIES Detour fmt hwy tbb xxhash zstd stdc++ m CACHE INTERNAL "")

foreach(kind shared static)
    string(TOUPPER ${kind} type)
    add_library(muster_${kind} ${type} ${objects})
    add_library(Muster::${kind} ALIAS muster_${kind})
    add_dependencies(muster_${kind} muster_api)
    target_include_directories(muster_${kind} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    set_target_properties(muster_${kind} PROPERTIES OUTPUT_NAME muster EXPORT_NAME ${kind} LINKER_LANGUAGE CXX
                          LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib"
                          ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
endforeach()

target_link_libraries(muster_static INTERFACE "$<INSTALL_INTERFACE:${MUSTER_SYSTEM_LIBRARIES}>" $<BUILD_INTERFACE:muster_api>)
target_link_libraries(muster_shared PRIVATE $<BUILD_INTERFACE:muster_api>)

if(WIN32)
    # muster.dll and muster.lib, whichever compiler builds them.
    set_target_properties(muster_shared PROPERTIES PREFIX "" IMPORT_PREFIX "" IMPORT_SUFFIX .lib PDB_NAME muster_dll)
    set_target_properties(muster_static PROPERTIES OUTPUT_NAME muster_static)
else()
    target_link_options(muster_shared PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
    # oneTBB leaves a destructor with each thread that has called it, which would crash once the library had gone.
    target_link_options(muster_shared PRIVATE LINKER:-z,nodelete LINKER:--gc-sections)
    # The C interface only grows, so this number is not to change.
    set_target_properties(muster_shared PROPERTIES SOVERSION 1)
endif()
