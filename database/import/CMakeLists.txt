goeswith_add_library(
    SOURCES
        amazon_importer.cpp
        builtin_formats.cpp builtin_formats.h
        customer_importers.cpp
        feature_importer.cpp
        format_detection.cpp format_detection.h
        import_context.cpp import_context.h
        import_format.cpp import_format.h
        importer.cpp importer.h
        interaction_importer.cpp
        item_importers.cpp
        item_writer.cpp item_writer.h
        label_importers.cpp
        listing_sync.cpp listing_sync.h
        listing_writer.cpp listing_writer.h
        order_line_matcher.cpp order_line_matcher.h
        order_writer.cpp order_writer.h
        personal_columns.cpp personal_columns.h
        product.cpp product.h
        product_collector.cpp product_collector.h
        product_matcher.cpp product_matcher.h
    PUBLIC database_stores
    PRIVATE Qt6::Core)
