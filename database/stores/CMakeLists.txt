goeswith_add_library(
    SOURCES
        alias_store.cpp alias_store.h
        catalog_store.cpp catalog_store.h
        checkpoint_store.cpp checkpoint_store.h
        customer_id_hasher.cpp customer_id_hasher.h
        customer_id_migration.cpp customer_id_migration.h
        edit_store.cpp edit_store.h
        feature_cache.cpp feature_cache.h
        file_registry.cpp file_registry.h
        history_store.cpp history_store.h
        import_undo.cpp import_undo.h
        imported_feature_writer.cpp imported_feature_writer.h
        item_code_store.cpp item_code_store.h
        item_key_cache.cpp item_key_cache.h
        item_store.cpp item_store.h
        label_store.cpp label_store.h
        link_store.cpp link_store.h
        listing_store.cpp listing_store.h
        pack_store.cpp pack_store.h
        prepared_store.cpp prepared_store.h
        rename_tracker.cpp rename_tracker.h
        run_store.cpp run_store.h
        table_counts.cpp table_counts.h
        workspace.cpp workspace.h
    PUBLIC core_links database_formats database_sqlite
    PRIVATE database_migrations Qt6::Core simdjson::simdjson)
