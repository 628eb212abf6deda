goeswith_add_library(
    SOURCES
        bandit_experiments.cpp bandit_experiments.h
        model_survey.cpp model_survey.h
        report_writer.cpp report_writer.h
        run_comparison.cpp run_comparison.h
        study.cpp study.h
    PUBLIC core_models_bandits app_workspace
    PRIVATE core_models_registry database_stores app_reporting app_services app_services_training)
