# Debian's Recast has no CMake package. This defines Recast::Recast, Recast::Detour and Recast::DetourCrowd.

include(FindPackageHandleStandardArgs)

find_path(Recast_INCLUDE_DIR recastnavigation/Recast.h)
foreach(library Recast Detour DetourCrowd)
    find_library(Recast_${library}_LIBRARY ${library})
endforeach()
find_package_handle_standard_args(Recast REQUIRED_VARS Recast_INCLUDE_DIR Recast_Recast_LIBRARY
                                  Recast_Detour_LIBRARY Recast_DetourCrowd_LIBRARY)

if(Recast_FOUND AND NOT TARGET Recast::Recast)
    foreach(library Recast Detour DetourCrowd)
        add_library(Recast::${library} UNKNOWN IMPORTED)
        set_target_properties(Recast::${library} PROPERTIES IMPORTED_LOCATION "${Recast_${library}_LIBRARY}"
                              INTERFACE_INCLUDE_DIRECTORIES "${Recast_INCLUDE_DIR}")
    endforeach()
    target_link_libraries(Recast::DetourCrowd INTERFACE Recast::Detour)
endif()
