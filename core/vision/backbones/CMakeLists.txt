goeswith_add_library(
    PCH torch
    SOURCES
        backbone_loaders.h
        frozen_layers.cpp frozen_layers.h
        resnet.cpp
        transformers.cpp
    PUBLIC core_vision core_tensor
    PRIVATE core_features libsentencepiece)
