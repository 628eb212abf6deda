goeswith_add_library(
    SOURCES
        google/exporter.cpp
        google/google.h
        google/importer.cpp
        link_format.cpp link_format.h
        magento/exporter.cpp
        magento/importer.cpp
        magento/magento.h
        plain/exporter.cpp
        plain/plain.h
        platform.h
        platform_registry.cpp platform_registry.h
        shopify/exporter.cpp
        shopify/importer.cpp
        shopify/shopify.h
        woocommerce/exporter.cpp
        woocommerce/importer.cpp
        woocommerce/woocommerce.h
    PUBLIC database_import
    PRIVATE Qt6::Core)
