goeswith_add_library(
    SOURCES
        backtest_report.cpp backtest_report.h
        backtest_service.cpp backtest_service.h
        export_links.cpp export_links.h
        export_text.cpp export_text.h
        export_writer.cpp export_writer.h
        link_planner.cpp link_planner.h
    PUBLIC app_workspace
    PRIVATE core_models_registry database_platforms app_reporting app_services app_services_training)
