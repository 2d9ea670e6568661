# Jolt as a game ships it: the Distribution build, with AVX2 and link-time optimisation, and no profiler.
cmake_minimum_required(VERSION 3.20)
project(peer CXX)

set(CMAKE_CXX_STANDARD 17)
set(GENERATE_DEBUG_SYMBOLS OFF CACHE BOOL "")
set(ENABLE_ALL_WARNINGS OFF CACHE BOOL "")
set(CMAKE_CXX_FLAGS_DISTRIBUTION "-O3 -DNDEBUG")
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_subdirectory(${JOLT}/Build jolt)

add_executable(peer peer.cpp)
target_link_libraries(peer Jolt)
