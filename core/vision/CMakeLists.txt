goeswith_add_library(
    SOURCES
        backbone.cpp backbone.h
        image.cpp image.h
    PUBLIC core_math
    PRIVATE core_util opencv)
