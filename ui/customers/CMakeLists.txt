goeswith_add_library(
    PCH widgets
    SOURCES
        customers_controller.cpp customers_controller.h
        customers_page.cpp customers_page.h
        factor_controller.cpp factor_controller.h
        factor_tab.cpp factor_tab.h
    PUBLIC ui_common)
goeswith_enable_automoc(ui_customers)
