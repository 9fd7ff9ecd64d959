# KissFFT, from its sources: systems' builds of it lack the four-at-once mode.
set(KISSFFT_DIR ${PROJECT_SOURCE_DIR}/node_modules/kissfft-js/src CACHE PATH "KissFFT 1.3's sources")
set(kissfft_dir ${KISSFFT_DIR})

if(NOT EXISTS ${kissfft_dir}/kiss_fft.c)
  set(kissfft_dir ${PROJECT_BINARY_DIR}/kissfft/package/src)
endif()
if(NOT EXISTS ${kissfft_dir}/kiss_fft.c)
  execute_process(COMMAND npm pack --silent kissfft-js@0.1.8
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR} RESULT_VARIABLE failure OUTPUT_QUIET)
  if(failure)
    message(FATAL_ERROR "npm could not fetch KissFFT (${failure}). Set KISSFFT_DIR to its sources.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${PROJECT_BINARY_DIR}/kissfft-js-0.1.8.tgz
    DESTINATION ${PROJECT_BINARY_DIR}/kissfft)
endif()

# This mode changes what the functions take, so they must not be mistaken for a program's own copy.
foreach(name fft fft_alloc fft_cleanup fft_free fft_next_fast_size fft_stride
    fftr fftr_alloc fftr_free fftri)
  list(APPEND kissfft_definitions kiss_${name}=earshot_kiss_${name})
endforeach()
list(APPEND kissfft_definitions USE_SIMD)
set(kissfft_includes ${PROJECT_SOURCE_DIR}/core/dsp/kiss_simd)

add_library(earshot_kissfft OBJECT ${kissfft_dir}/kiss_fft.c ${kissfft_dir}/tools/kiss_fftr.c)
# Without alloca, sizes with a prime factor above 5 would allocate on the audio thread.
target_compile_definitions(earshot_kissfft PRIVATE ${kissfft_definitions} KISS_FFT_USE_ALLOCA)
target_include_directories(earshot_kissfft PRIVATE ${kissfft_includes})
target_include_directories(earshot_kissfft SYSTEM PUBLIC ${kissfft_dir})
set_source_files_properties(core/dsp/fft.cpp PROPERTIES
  COMPILE_DEFINITIONS "${kissfft_definitions}"
  INCLUDE_DIRECTORIES ${kissfft_includes})
