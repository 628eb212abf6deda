goeswith_add_library(
    PCH torch
    SOURCES
        label_graph.cpp label_graph.h
        rerank_features.cpp rerank_features.h
        reranker.cpp reranker.h
        reranker_training.cpp reranker_training.h
    PUBLIC core_data core_tensor
    PRIVATE core_evaluation)
