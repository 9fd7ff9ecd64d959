# Builds the core natively, with its tests, or under emcmake to WebAssembly.
cmake_minimum_required(VERSION 3.20)
project(earshot C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(KISSFFT_DIR ${PROJECT_SOURCE_DIR}/node_modules/kissfft-js/src CACHE PATH "KissFFT's sources")
option(EARSHOT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

add_compile_options(-fno-math-errno)
if(EMSCRIPTEN)
  add_compile_options(-msimd128 -mnontrapping-fptoint -flto -fno-exceptions)
endif()
if(EARSHOT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

add_library(kissfft STATIC ${KISSFFT_DIR}/kiss_fft.c ${KISSFFT_DIR}/tools/kiss_fftr.c)
# Without alloca, sizes with a prime factor above 5 would allocate on the audio thread.
target_compile_definitions(kissfft PUBLIC USE_SIMD PRIVATE KISS_FFT_USE_ALLOCA)
target_include_directories(kissfft SYSTEM BEFORE PUBLIC ${KISSFFT_DIR})
target_include_directories(kissfft BEFORE PRIVATE core/dsp/kiss_simd)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(earshot_core STATIC ${core_sources})
target_include_directories(earshot_core PUBLIC core)
target_compile_options(earshot_core PUBLIC -Wall -Wextra -Wshadow)
target_link_libraries(earshot_core PRIVATE kissfft)
set_source_files_properties(core/dsp/fft.cpp PROPERTIES
  INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/core/dsp/kiss_simd)

if(EMSCRIPTEN)
  file(GLOB binding_sources CONFIGURE_DEPENDS wasm/*.cpp)
  add_executable(core ${binding_sources})
  target_link_libraries(core PRIVATE earshot_core embind)
  target_link_options(core PRIVATE
    -flto -Wno-version-check --emit-tsd core.d.ts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sEMBIND_AOT -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB
    -sINCOMING_MODULE_JS_API=instantiateWasm)
else()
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
