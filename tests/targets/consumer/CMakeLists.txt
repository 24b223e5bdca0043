# A user's project, which install.sh builds against the installed package.
cmake_minimum_required(VERSION 3.20)
project(consumer C CXX)
find_package(slidestack 0.1 REQUIRED)

add_executable(with_shared solve_board.c)
target_link_libraries(with_shared PRIVATE slidestack::slidestack)

add_executable(with_static solve_board.c)
target_link_libraries(with_static PRIVATE slidestack::static)

configure_file(solve_board.c solve_board.cpp COPYONLY)
add_executable(from_cpp ${PROJECT_BINARY_DIR}/solve_board.cpp)
target_link_libraries(from_cpp PRIVATE slidestack::slidestack)
