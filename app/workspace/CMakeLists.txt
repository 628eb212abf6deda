goeswith_add_library(
    SOURCES
        feature_provider.cpp feature_provider.h
        image_embedding.cpp image_embedding.h
        link_provider.cpp link_provider.h
        loaded_model.h
        model_cache.cpp model_cache.h
        model_provenance.cpp model_provenance.h
        rule_repository.cpp rule_repository.h
        workspace_context.h
        workspace_data.cpp workspace_data.h
    PUBLIC core_vision core_links core_report
    PRIVATE core_models_registry database_stores app_network)
