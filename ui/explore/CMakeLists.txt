goeswith_add_library(
    PCH widgets
    SOURCES
        bookmark_button.cpp bookmark_button.h
        bookmark_controller.cpp bookmark_controller.h
        category_link_matrix.cpp category_link_matrix.h
        explore_controller.cpp explore_controller.h
        explore_page.cpp explore_page.h
        map_controller.cpp map_controller.h
        map_tab.cpp map_tab.h
        map_view.cpp map_view.h
        presentation_dialog.cpp presentation_dialog.h
        result_rows.cpp result_rows.h
        seed_header.cpp seed_header.h
        set_controller.cpp set_controller.h
        set_tab.cpp set_tab.h
        similar_items_controller.cpp similar_items_controller.h
        similar_tab.cpp similar_tab.h
        slide_content.cpp slide_content.h
        slide_view.cpp slide_view.h
        variant_controller.cpp variant_controller.h
        variant_panel.cpp variant_panel.h
    PUBLIC ui_common
    PRIVATE core_models_registry app_reporting app_services_training app_services_review)
goeswith_enable_automoc(ui_explore)
