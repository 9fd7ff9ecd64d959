# Builds the core natively, as a package with tests, or under emcmake to WebAssembly.
cmake_minimum_required(VERSION 4.4)
file(READ package.json manifest)
string(JSON version GET "${manifest}" version)
project(earshot VERSION ${version} LANGUAGES C CXX)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(EARSHOT_TESTS "Build the tests, which need GoogleTest" ${PROJECT_IS_TOP_LEVEL})
option(EARSHOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

add_compile_options(-fno-math-errno)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -mnontrapping-fptoint -flto -fno-exceptions)
endif()
if(EARSHOT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
endif()

include(cmake/kissfft.cmake)
add_compile_options(-Wall -Wextra -Wshadow)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(earshot_core STATIC ${core_sources})
add_library(earshot::core ALIAS earshot_core)
target_include_directories(earshot_core PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core>)
target_compile_features(earshot_core PUBLIC cxx_std_23)
target_link_libraries(earshot_core PRIVATE $<BUILD_INTERFACE:earshot_kissfft>)
if(EARSHOT_SANITIZE)
  target_link_options(earshot_core INTERFACE -fsanitize=address,undefined)
endif()
# Parsing these takes longer than compiling most of our files.
set(standard_headers <algorithm> <array> <cmath> <complex> <functional> <map> <memory> <numeric>
  <optional> <ranges> <span> <string> <vector>)
target_precompile_headers(earshot_core PRIVATE ${standard_headers})
include(cmake/unity.cmake)
include(cmake/install.cmake)

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS wasm/*.cpp)
  add_executable(core ${binding_sources})
  target_precompile_headers(core PRIVATE ${standard_headers} <emscripten/bind.h>)
  target_link_libraries(core PRIVATE earshot_core embind)
  target_link_options(core PRIVATE
    -flto -Wno-version-check --emit-tsd core.d.ts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    -sINCOMING_MODULE_JS_API=instantiateWasm)
elseif(EARSHOT_TESTS)
  find_package(GTest REQUIRED)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
  add_executable(core_tests ${test_sources})
  target_include_directories(core_tests PRIVATE tests/core)
  # Parsing GoogleTest takes longer than compiling a small file, so the files share it.
  set_target_properties(core_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  set_source_files_properties(tests/core/support/allocations.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
  if(NOT APPLE)
    target_link_options(core_tests PRIVATE LINKER:--wrap=malloc)
  endif()
  target_link_libraries(core_tests PRIVATE earshot_core GTest::gtest_main)
endif()
