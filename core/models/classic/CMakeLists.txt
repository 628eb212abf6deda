goeswith_add_library(
    SOURCES
        als.cpp als.h
        als_models.cpp als_models.h
        als_options.cpp als_options.h
        als_side.cpp
        association_rules.cpp association_rules.h
        category_proposal.cpp category_proposal.h
        classic_model.cpp classic_model.h
        classic_models.h
        content_regression.cpp content_regression.h
        content_vectors.cpp content_vectors.h
        factor_recommender.cpp factor_recommender.h
        factor_summary.cpp factor_summary.h
        hybrid.cpp
        id_mapping.cpp id_mapping.h
        interactions.cpp interactions.h
        item_knn.cpp
        multi_task.cpp
        popularity.cpp
        rating_baseline.cpp rating_baseline.h
        rules_model.cpp
        scorers.cpp scorers.h
        traits.cpp traits.h
        transfer.cpp
        user_knn.cpp
        vector_knn.cpp
    PUBLIC core_features core_training
    PRIVATE core_evaluation)
