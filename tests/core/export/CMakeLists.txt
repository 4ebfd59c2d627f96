if(NOT TARGET muster_export)
    return()
endif()
muster_tests(muster_export muster_bake)
