goeswith_add_library(
    SOURCES
        comparison.cpp comparison.h
        data_advice.cpp data_advice.h
        report.h
        report_table.cpp report_table.h
    PUBLIC core_evaluation)
