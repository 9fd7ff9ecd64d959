# With CMAKE_UNITY_BUILD, as for the tests, each folder of the core is compiled as one file, so that
# the same templates are not instrumented again for every file. Their private names must then differ.
set_target_properties(earshot_core PROPERTIES UNITY_BUILD_MODE GROUP)
set_target_properties(earshot_kissfft PROPERTIES UNITY_BUILD OFF)

# These measures each have their own bands, frames and so on, under the same names.
set(apart cancellation csii haspi measures ncm pattern_distortion pemo rnonlin sii siib srmr stoi
  stoi_frames voice_frames words)
foreach(source IN LISTS core_sources)
  cmake_path(GET source STEM name)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME group)
  if(NOT name IN_LIST apart)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()
