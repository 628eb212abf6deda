goeswith_add_library(
    SOURCES
        link_model_training.cpp link_model_training.h
        run_evaluation.cpp run_evaluation.h
        run_training.cpp run_training.h
        runs.cpp runs.h
        scoring_eligibility.cpp scoring_eligibility.h
        training_configs.cpp training_configs.h
        tuning.cpp tuning.h
    PUBLIC app_workspace
    PRIVATE core_models_registry database_stores)
