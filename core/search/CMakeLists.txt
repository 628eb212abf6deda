goeswith_add_library(
    SOURCES
        category_search.cpp category_search.h
        grid_layout.cpp grid_layout.h
        hnsw_index.cpp hnsw_index.h
        text_index.cpp text_index.h
    PUBLIC core_data
    PRIVATE hnswlib)
