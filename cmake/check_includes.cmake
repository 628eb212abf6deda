# Fails if a file of SOURCES includes a project header that is not in VISIBLE_HEADERS.
# Paths are relative to the working directory, the project root.
cmake_minimum_required(VERSION 4.4)

foreach(source IN LISTS SOURCES)
    file(STRINGS "${source}" headers REGEX "^#include \".*\\.h\"")
    list(TRANSFORM headers REPLACE "^#include \"([^\"]*)\".*" "\\1")
    list(REMOVE_ITEM headers ${VISIBLE_HEADERS} "")
    foreach(header IN LISTS headers)
        message(SEND_ERROR "${source} includes ${header}, which is not in the SOURCES of a target that its "
                           "directory links. See the CMakeLists.txt of both directories.")
    endforeach()
endforeach()
