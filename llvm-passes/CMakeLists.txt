add_subdirectory(device)
add_subdirectory(cpu)
add_subdirectory(host)
