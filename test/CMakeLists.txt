configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# The end-to-end tests again, from the same sources.
foreach(variant intel-opencl pocl address thread)
  configure_file(lit.site.cfg.py.in on/${variant}/lit.site.cfg.py @ONLY)
endforeach()
# A runtime from a sanitizer's preset finds this build's tools from here.
foreach(sanitizer address thread)
  set(library liblanewise.so.${PROJECT_VERSION_MAJOR})
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/lib-${sanitizer}")
  file(CREATE_LINK "../${sanitizer}/lib/${library}"
       "${PROJECT_BINARY_DIR}/lib-${sanitizer}/${library}" SYMBOLIC)
endforeach()
add_subdirectory(unit)
add_subdirectory(fuzz)
