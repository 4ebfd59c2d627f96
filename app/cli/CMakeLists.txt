find_package(TBB REQUIRED)
find_package(CLI11 REQUIRED)

muster_library(cli PRIVATE muster_analysis muster_authoring muster_export muster_open muster_sim muster_trials CLI11::CLI11
                           TBB::tbb)
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_DEFINITIONS MUSTER_VERSION="${PROJECT_VERSION}")
