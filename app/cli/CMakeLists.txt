goeswith_add_library(
    SOURCES
        catalog_commands.cpp
        command_line.cpp command_line.h
        command_support.cpp command_support.h
        commands.h
        customer_commands.cpp
        edit_commands.cpp
        experiment_commands.cpp
        list_printer.cpp list_printer.h
        publishing_commands.cpp
        recommend_commands.cpp
        run_commands.cpp
        study_commands.cpp
    PUBLIC core_models_registry app_workspace CLI11::CLI11
    PRIVATE app_reporting app_services app_services_training app_services_import app_services_review app_jobs)
