goeswith_add_library(
    SOURCES
        checkpoints.h
        model_definition.cpp model_definition.h
        parameter.cpp parameter.h
        parameter_schema.h
        run.h
        training_config.cpp training_config.h
        training_labels.cpp training_labels.h
    PUBLIC core_serialization core_ranking)
