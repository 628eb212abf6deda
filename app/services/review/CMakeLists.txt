goeswith_add_library(
    SOURCES
        category_edits.cpp category_edits.h
        edit_history.cpp edit_history.h
        outfits.cpp outfits.h
        review.cpp review.h
        rule_edits.cpp rule_edits.h
    PUBLIC app_services_publishing app_services_recommendation
    PRIVATE database_stores app_services)
