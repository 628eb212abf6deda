goeswith_add_library(
    SOURCES
        model_registry.cpp model_registry.h
        torch_module.cpp torch_module.h
    PUBLIC core_vision core_training
    PRIVATE core_models_classic)
