goeswith_add_library(
    SOURCES
        amazon_records.cpp amazon_records.h
        arrow_module.cpp arrow_module.h
        csv_reader.cpp
        feature_shard.cpp feature_shard.h
        file_io.cpp file_io.h
        grid.cpp grid.h
        json_reader.cpp
        movielens_reader.cpp
        number_column.cpp number_column.h
        table.cpp table.h
        table_reader.cpp table_reader.h
        time_column.cpp time_column.h
        vector_reader.cpp vector_reader.h
        xlsx_reader.cpp
        xlsx_writer.cpp xlsx_writer.h
        xml_feed_reader.cpp
        zip_archive.cpp zip_archive.h
    PUBLIC core_report
    PRIVATE Qt6::Core libminizip openssl simdjson::simdjson)
