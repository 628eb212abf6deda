goeswith_add_library(
    SOURCES
        changeset.cpp changeset.h
        connection.cpp connection.h
    PRIVATE Qt6::Core libsqlite)
