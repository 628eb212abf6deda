goeswith_add_library(
    SOURCES
        advice_text.cpp advice_text.h
        bandit_text.cpp bandit_text.h
        explanation_text.cpp explanation_text.h
        figure_encoder.cpp figure_encoder.h
        figure_painter.cpp figure_painter.h
        link_text.cpp link_text.h
        model_text.cpp model_text.h
        report_encoder.cpp report_encoder.h
        workspace_text.cpp workspace_text.h
    PUBLIC core_models_bandits app_workspace Qt6::Gui
    PRIVATE core_models_classic Qt6::Svg)
