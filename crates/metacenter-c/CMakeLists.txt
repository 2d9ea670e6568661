# Builds the library with Cargo, as the targets metacenter::static and metacenter::shared.
cmake_minimum_required(VERSION 3.20)
project(metacenter C)

find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)
set(METACENTER_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

set(folder "${METACENTER_TARGET_DIR}/release")
set(static "${folder}/${CMAKE_STATIC_LIBRARY_PREFIX}metacenter_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${folder}/${CMAKE_SHARED_LIBRARY_PREFIX}metacenter_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
add_custom_target(metacenter_cargo
  COMMAND "${CARGO}" build --release --locked --package metacenter-c --target-dir "${METACENTER_TARGET_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${static}" "${shared}"
  USES_TERMINAL)

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(metacenter::${kind} ${type} IMPORTED GLOBAL)
  add_dependencies(metacenter::${kind} metacenter_cargo)
  set_target_properties(metacenter::${kind} PROPERTIES IMPORTED_LOCATION "${${kind}}")
  target_include_directories(metacenter::${kind} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()
set_target_properties(metacenter::shared PROPERTIES IMPORTED_NO_SONAME ON IMPORTED_IMPLIB "${shared}.lib")
# What Rust's standard library needs.
target_link_libraries(metacenter::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS}
  "$<IF:$<PLATFORM_ID:Windows>,ntdll;userenv;ws2_32,m>")
