goeswith_add_library(
    SOURCES
        workspace_pack.cpp workspace_pack.h
    PUBLIC app_workspace
    PRIVATE core_models_registry database_stores app_network app_services app_services_training Qt6::Core)
