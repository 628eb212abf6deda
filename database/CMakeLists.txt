# A directory may link only those before it.
add_subdirectory(formats)
add_subdirectory(formats/arrow)
add_subdirectory(sqlite)
add_subdirectory(migrations)
add_subdirectory(stores)
add_subdirectory(import)
add_subdirectory(platforms)
