cmake_minimum_required(VERSION 3.20)
project(floating C CXX)

set(CMAKE_CXX_STANDARD 17)
set(ENABLE_ALL_WARNINGS OFF CACHE BOOL "")
include(FetchContent)
FetchContent_Declare(jolt GIT_REPOSITORY https://github.com/jrouwe/JoltPhysics GIT_TAG v5.0.0 SOURCE_SUBDIR Build)
FetchContent_MakeAvailable(jolt)
add_subdirectory(../../crates/metacenter-c metacenter)

add_executable(floating main.cpp)
target_link_libraries(floating PRIVATE Jolt metacenter::static)
