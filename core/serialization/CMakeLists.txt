goeswith_add_library(
    SOURCES
        safetensors_file.cpp safetensors_file.h
    PUBLIC core_util core_math)
