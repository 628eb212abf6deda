goeswith_add_library(
    SOURCES
        explanation.cpp explanation.h
        ranker.cpp ranker.h
        recommender.h
        set_completion.cpp set_completion.h
    PUBLIC core_rules)
