# The registry of neural models, in menu order. The entry NAME stands for NAME.cpp, which defines
# std::vector<ModelDefinition> goeswith::NAME::defineModels().
set(models
    alcir
    dcf
    p_companion
)

list(TRANSFORM models APPEND .cpp OUTPUT_VARIABLE model_sources)
goeswith_add_library(
    PCH torch
    SOURCES
        ${model_sources}
        alcir_network.cpp alcir_network.h
        batch_sampler.cpp batch_sampler.h
        embedding_cache.cpp embedding_cache.h
        embedding_table.cpp embedding_table.h
        ensemble.cpp ensemble.h
        ensemble_trainer.cpp ensemble_trainer.h
        item_encoder.cpp item_encoder.h
        layers.cpp layers.h
        network.cpp network.h
        network_options.cpp network_options.h
        neural_model.cpp neural_model.h
        neural_recommender.cpp neural_recommender.h
        optimizer.cpp optimizer.h
        parameters.cpp parameters.h
        trainer.cpp trainer.h
        training_data.cpp training_data.h
    PUBLIC core_features core_search core_training core_models_reranker
    PRIVATE core_evaluation)

foreach(model IN LISTS models)
    string(APPEND declarations "namespace ${model} { std::vector<ModelDefinition> defineModels(); } ")
    string(APPEND calls "models.append_range(${model}::defineModels()); ")
endforeach()
configure_file(neural_models.cpp.in neural_models.cpp @ONLY)
target_sources(core_models_neural PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/neural_models.cpp")
