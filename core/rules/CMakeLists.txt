goeswith_add_library(
    SOURCES
        candidate_filter.cpp candidate_filter.h
        category_rules.cpp category_rules.h
        rule.h
        rule_set.cpp rule_set.h
    PUBLIC core_data)
