goeswith_add_library(
    SOURCES
        backtest.cpp backtest.h
        customer_protocol.cpp customer_protocol.h
        item_evaluation.cpp item_evaluation.h
        metrics.cpp metrics.h
        protocol.cpp protocol.h
        statistics.cpp statistics.h
    PUBLIC core_training)
