goeswith_add_library(
    SOURCES
        catalog_lookup.cpp catalog_lookup.h
        output_files.cpp output_files.h
        table_input.cpp table_input.h
        workspace_tables.cpp workspace_tables.h
    PUBLIC app_workspace
    PRIVATE database_stores app_network)
