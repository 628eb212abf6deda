goeswith_add_library(
    PCH widgets
    SOURCES
        compare_controller.cpp compare_controller.h
        compare_page.cpp compare_page.h
        run_list_panel.cpp run_list_panel.h
        run_selection_controller.cpp run_selection_controller.h
        study_controller.cpp study_controller.h
        study_tab.cpp study_tab.h
        wins_dialog.cpp wins_dialog.h
    PUBLIC app_services_training ui_common)
goeswith_enable_automoc(ui_compare)
