cmake_minimum_required(VERSION 3.25)

# The kernel needs clang's vector types, its PTX back end and its rule for fusing multiply-adds.
if(NOT CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  set(CMAKE_C_COMPILER clang)
endif()
project(rutile VERSION 0.1.0 LANGUAGES C)
if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "Rutile builds with clang, not ${CMAKE_C_COMPILER_ID}: set CC=clang")
endif()
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(RUTILE_TESTS "Build the tests" ON)
option(RUTILE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(RUTILE_WERROR "Treat warnings in the product's source as errors" OFF)
set(RUTILE_GENERATED_FROM "" CACHE PATH "A finished build of this source, whose tables and GPU programs are used")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_GNU_SOURCE)

# Inlining the whole kernel takes most of a build's time. This leaves the choice to the compiler; the bits stay the same.
set(RUTILE_QUICK_BUILD_FLAGS -O2 -Dalways_inline=unused)

if(RUTILE_SANITIZE)
  add_compile_options(${RUTILE_QUICK_BUILD_FLAGS})
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -gline-tables-only)
  add_link_options(-fsanitize=address,undefined)
endif()

set(RUTILE_WARNINGS -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla)
if(RUTILE_WERROR)
  list(APPEND RUTILE_WARNINGS -Werror)
endif()

# Every target gets the same fused multiply-adds, and no other liberty with floating point.
set(RUTILE_EXACT_FLAGS -ffp-contract=on -fno-fast-math -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(RUTILE_FMA_FLAGS -march=x86-64-v3)
endif()

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

add_subdirectory(src)
add_subdirectory(app)
find_package(MPI 3 QUIET COMPONENTS C)
if(MPI_C_FOUND)
  add_subdirectory(mpi)
endif()
add_subdirectory(examples)
find_library(EMBREE embree3)
if(EMBREE)
  add_subdirectory(bench)
endif()
if(RUTILE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
