goeswith_add_library(
    SOURCES
        schema_migration.cpp schema_migration.h
    PUBLIC database_sqlite
    PRIVATE Qt6::Core)
qt_add_resources(database_migrations migrations PREFIX / BASE ..
    FILES 001_catalog.sql 002_runs.sql 003_shop.sql 004_publishing.sql)
