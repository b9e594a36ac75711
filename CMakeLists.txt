cmake_minimum_required(VERSION 3.25)
project(cxxtract VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

find_package(Clang 22.1 REQUIRED CONFIG HINTS /usr/lib/llvm-22)
find_package(fmt REQUIRED)
find_library(MIMALLOC mimalloc)
find_package(spdlog REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

option(BUILD_TESTING "Build the unit tests" ON)
if(BUILD_TESTING)
  find_package(GTest REQUIRED)
  enable_testing()
endif()

# A stage is a folder: its sources make one library, and tests/unit/FOLDER tests it.
function(add_stage name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/support/|/main\\.cpp$")
  if(NOT sources)
    add_library(${name} INTERFACE)
    target_link_libraries(${name} INTERFACE ${ARGN})
    return()
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  target_link_libraries(${name} PUBLIC fmt::fmt ${ARGN})
  # Most files are quicker to compile than the standard library is to parse.
  target_precompile_headers(${name} PRIVATE
    <algorithm> <array> <deque> <filesystem> <functional> <map> <memory> <optional> <set> <span>
    <string> <unordered_map> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)
  include("${name}/stage.cmake" OPTIONAL)
  file(GLOB tests CONFIGURE_DEPENDS "tests/unit/${name}/*.cpp")
  if(tests AND BUILD_TESTING)
    add_executable(${name}_tests ${tests})
    target_link_libraries(${name}_tests PRIVATE ${name} GTest::gmock GTest::gtest_main)
    # libc++ puts its own cxxabi.h among LLVM's headers, where it hides GCC's.
    target_compile_definitions(${name}_tests PRIVATE GTEST_HAS_CXXABI_H_=0)
    add_test(NAME ${name} COMMAND ${name}_tests)
  endif()
endfunction()

add_library(clang_api INTERFACE)
target_include_directories(clang_api SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_link_libraries(clang_api INTERFACE clang-cpp LLVM)
target_compile_definitions(clang_api INTERFACE
  CXXTRACT_LLVM_BIN="${LLVM_TOOLS_BINARY_DIR}"
  CXXTRACT_CLANG_RESOURCES="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")

add_stage(model)
target_include_directories(model SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(model PRIVATE LLVM)  # for Unicode and edit distances
add_stage(compiler model clang_api)
add_stage(extractor model compiler clang_api)
add_stage(contracts model)
add_stage(mapping model contracts)
if(BUILD_TESTING)
  target_sources(mapping_tests PRIVATE tests/unit/contracts/sketch.cpp)
endif()
add_stage(reader model clang_api)
add_stage(stubgen model compiler reader clang_api)
add_stage(metadata model PkgConfig::libzip nlohmann_json::nlohmann_json)
add_stage(cli extractor mapping stubgen metadata spdlog::spdlog CLI11::CLI11
  nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
target_compile_definitions(cli PRIVATE CXXTRACT_VERSION="${PROJECT_VERSION}")

include(cmake/Runtime.cmake)
add_executable(cxxtract cli/main.cpp)
target_link_libraries(cxxtract PRIVATE cli)
if(MIMALLOC)
  # Clang and LLVM spend a fifth of their time in glibc's malloc.
  target_link_libraries(cxxtract PRIVATE -Wl,--push-state,--no-as-needed "${MIMALLOC}" -Wl,--pop-state)
endif()
add_dependencies(cxxtract runtime)
include(cmake/Install.cmake)
