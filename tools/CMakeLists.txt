add_subdirectory(device-compiler)
add_subdirectory(driver)
add_subdirectory(import)
add_subdirectory(lanewise)
