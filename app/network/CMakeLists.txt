goeswith_add_library(
    SOURCES
        hub_client.cpp hub_client.h
        image_downloader.cpp image_downloader.h
    PUBLIC core_util core_vision
    PRIVATE database_formats Qt6::Network)
