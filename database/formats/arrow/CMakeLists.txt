goeswith_add_library(
    MODULE goeswith_arrow
    SOURCES
        arrow_module_impl.cpp arrow_module_impl.h
        arrow_result.h
        csv_parser.cpp
        parquet_io.cpp
    PUBLIC database_formats libarrow)
