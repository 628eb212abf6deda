goeswith_add_library(
    PCH widgets
    SOURCES
        bandit_controller.cpp bandit_controller.h
        bandit_tab.cpp bandit_tab.h
        experiments_controller.cpp experiments_controller.h
        experiments_page.cpp experiments_page.h
    PUBLIC ui_common
    PRIVATE core_models_registry app_reporting app_services_training)
goeswith_enable_automoc(ui_experiments)
