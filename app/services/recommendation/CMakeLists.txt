goeswith_add_library(
    SOURCES
        batch_recommendations.cpp batch_recommendations.h
        bookmarks.cpp bookmarks.h
        customer_recommendations.cpp customer_recommendations.h
        explore.cpp explore.h
        image_search.cpp image_search.h
        link_lists.cpp link_lists.h
        recommendation_text.cpp recommendation_text.h
    PUBLIC core_models_classic app_workspace
    PRIVATE core_models_registry database_stores app_network app_reporting app_services app_services_training)
