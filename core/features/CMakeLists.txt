goeswith_add_library(
    SOURCES
        feature_pipeline.cpp feature_pipeline.h
        tfidf_vectorizer.cpp tfidf_vectorizer.h
        tokenizer.cpp tokenizer.h
    PUBLIC core_serialization core_data
    PRIVATE icu)
