# Installs the core as a package: `find_package(earshot)` then gives the target `earshot::core`.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(headers ${CMAKE_INSTALL_INCLUDEDIR}/earshot)
set(config ${CMAKE_INSTALL_LIBDIR}/cmake/earshot)

set_target_properties(earshot_core PROPERTIES EXPORT_NAME core)
install(TARGETS earshot_core EXPORT earshot INCLUDES DESTINATION ${headers})
install(DIRECTORY core/ DESTINATION ${headers} FILES_MATCHING PATTERN *.h PATTERN kiss_simd EXCLUDE)
install(EXPORT earshot NAMESPACE earshot:: FILE earshot-config.cmake DESTINATION ${config})
write_basic_package_version_file(earshot-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/earshot-config-version.cmake DESTINATION ${config})

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${kissfft_dir}/../COPYING DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME LICENSE.kissfft
  OPTIONAL)
