goeswith_add_library(
    PCH widgets
    SOURCES
        train_controller.cpp train_controller.h
        train_page.cpp train_page.h
    PUBLIC ui_common
    PRIVATE core_models_registry app_reporting app_services_training)
goeswith_enable_automoc(ui_train)
