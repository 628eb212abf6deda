goeswith_add_library(
    SOURCES
        boosted_trees.cpp boosted_trees.h
        content_index.cpp content_index.h
        content_statistics.cpp content_statistics.h
        link.h
        link_candidates.cpp link_candidates.h
        link_explanation.cpp link_explanation.h
        link_features.cpp link_features.h
        link_merge.cpp link_merge.h
        link_model.cpp link_model.h
        link_scorer.cpp link_scorer.h
        link_sync.cpp link_sync.h
        link_training.cpp link_training.h
        list_builder.cpp list_builder.h
        listing.h
        order_statistics.cpp order_statistics.h
        seed_evidence.cpp seed_evidence.h
        service_products.cpp service_products.h
    PUBLIC core_features core_search core_ranking
    PRIVATE liblightgbm)
