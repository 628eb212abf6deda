goeswith_add_library(
    PCH widgets
    SOURCES
        export_controller.cpp export_controller.h
        export_dialog.cpp export_dialog.h
        pack_dialog.cpp pack_dialog.h
    PUBLIC ui_common)
goeswith_enable_automoc(ui_publish)
