goeswith_add_library(
    SOURCES
        catalog_images.cpp catalog_images.h
        catalog_import.cpp catalog_import.h
        import_text.cpp import_text.h
        item_problems.cpp item_problems.h
        sample_import.cpp sample_import.h
    PUBLIC app_network app_workspace
    PRIVATE database_platforms app_services app_sample Qt6::Core)
