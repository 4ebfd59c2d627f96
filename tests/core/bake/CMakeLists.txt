find_package(assimp REQUIRED)
find_package(PNG REQUIRED)
muster_tests(muster_bake assimp::assimp PNG::PNG)
