# Gives slidestack::slidestack (shared) and slidestack::static.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/slidestack-targets.cmake")
