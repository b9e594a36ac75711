cmake_minimum_required(VERSION 3.21)
project(units LANGUAGES CXX)

add_library(units STATIC units.cpp)
target_include_directories(units PUBLIC include)
target_compile_definitions(units PUBLIC UNITS_DECIMALS=3 UNITS_API=)
target_compile_features(units PUBLIC cxx_std_17)
target_link_libraries(units PRIVATE m)

find_package(cxxtract 0.1 REQUIRED)
cxxtract_add_binding(units TARGET units HEADERS units/units.hpp)
