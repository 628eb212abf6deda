goeswith_add_library(
    PCH widgets
    SOURCES
        backtest_chart.cpp backtest_chart.h
        backtest_controller.cpp backtest_controller.h
        backtest_tab.cpp backtest_tab.h
        overview_controller.cpp overview_controller.h
        overview_tab.cpp overview_tab.h
        review_controller.cpp review_controller.h
        review_page.cpp review_page.h
        review_queue.cpp review_queue.h
        review_queue_controller.cpp review_queue_controller.h
        rules_controller.cpp rules_controller.h
        rules_tab.cpp rules_tab.h
    PUBLIC app_services_review ui_common
    PRIVATE core_models_registry app_reporting app_services_training)
goeswith_enable_automoc(ui_review)
