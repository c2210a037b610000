configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
# The end-to-end tests again, from the same sources.
foreach(opencl_driver intel-opencl pocl)
  configure_file(lit.site.cfg.py.in on/${opencl_driver}/lit.site.cfg.py @ONLY)
endforeach()
add_subdirectory(unit)
