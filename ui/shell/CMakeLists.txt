goeswith_add_library(
    PCH widgets
    SOURCES
        application.cpp application.h
        banner.cpp banner.h
        job_bar.cpp job_bar.h
        main_window.cpp main_window.h
        navigation_bar.cpp navigation_bar.h
        theme.cpp theme.h
        undo_buttons.cpp undo_buttons.h
        welcome_page.cpp welcome_page.h
    PUBLIC ui_common
    PRIVATE ui_catalog ui_compare ui_customers ui_experiments ui_explore ui_publish ui_review ui_train)
goeswith_enable_automoc(ui_shell)
qt_add_resources(ui_shell theme PREFIX / BASE ../../resources
    FILES ../../resources/icons/catalog.svg ../../resources/icons/compare.svg ../../resources/icons/customers.svg
        ../../resources/icons/experiments.svg ../../resources/icons/explore.svg ../../resources/icons/goeswith.svg
        ../../resources/icons/review.svg ../../resources/icons/share.svg ../../resources/icons/train.svg
        ../../resources/icons/welcome.svg ../../resources/style.qss)
