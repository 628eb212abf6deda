goeswith_add_library(
    PCH torch
    SOURCES
        tensor_conversion.cpp tensor_conversion.h
    PUBLIC core_serialization libtorch)
