goeswith_add_library(
    MODULE goeswith_torch
    PCH torch
    SOURCES
        module_entry.cpp
    PRIVATE core_vision_backbones core_models_neural core_models_registry)
