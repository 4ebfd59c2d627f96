find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

# In include order: a folder uses only those above it.
add_subdirectory(math)
add_subdirectory(ecs)
add_subdirectory(scenario)
add_subdirectory(world)
add_subdirectory(bake)
add_subdirectory(navigation)
