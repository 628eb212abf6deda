goeswith_add_library(
    SOURCES
        bandit.cpp bandit.h
        bandit_simulation.cpp bandit_simulation.h
        replay.cpp replay.h
    PUBLIC core_data)
