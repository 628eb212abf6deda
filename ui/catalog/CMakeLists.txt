goeswith_add_library(
    PCH widgets
    SOURCES
        association_controller.cpp association_controller.h
        association_tab.cpp association_tab.h
        catalog_controller.cpp catalog_controller.h
        catalog_page.cpp catalog_page.h
        categories_controller.cpp categories_controller.h
        categories_tab.cpp categories_tab.h
        columns_dialog.cpp columns_dialog.h
        import_controller.cpp import_controller.h
        import_dialog.cpp import_dialog.h
        outfits_controller.cpp outfits_controller.h
        outfits_tab.cpp outfits_tab.h
    PUBLIC app_services_import app_services_review ui_common
    PRIVATE app_reporting)
goeswith_enable_automoc(ui_catalog)
