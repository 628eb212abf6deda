goeswith_add_library(
    PCH widgets
    SOURCES
        app_settings.cpp app_settings.h
        card.cpp card.h
        card_delegate.cpp card_delegate.h
        card_menu.cpp card_menu.h
        card_model.cpp card_model.h
        card_view.cpp card_view.h
        category_text.h
        curve_plot.cpp curve_plot.h
        edit_controller.cpp edit_controller.h
        empty_state.cpp empty_state.h
        error_reporter.cpp error_reporter.h
        explanation_view.cpp explanation_view.h
        filter_form.cpp filter_form.h
        find_dialog.cpp find_dialog.h
        glossary.cpp glossary.h
        job_progress_text.cpp job_progress_text.h
        model_run_view.cpp model_run_view.h
        model_selection.cpp model_selection.h
        navigator.h
        photo_tile.cpp photo_tile.h
        run_list_controller.cpp run_list_controller.h
        seed_picker.cpp seed_picker.h
        session.cpp session.h
        settings_form.cpp settings_form.h
        table_view.cpp table_view.h
        task_runner.cpp task_runner.h
        text_format.cpp text_format.h
        text_table_model.cpp text_table_model.h
        thumbnail_cache.cpp thumbnail_cache.h
        view_controller.cpp view_controller.h
        view_export.cpp view_export.h
        widget_factory.cpp widget_factory.h
        workspace_controller.cpp workspace_controller.h
    PUBLIC app_services_recommendation app_jobs Qt6::Concurrent Qt6::Widgets
    PRIVATE core_models_registry app_reporting app_services_training app_services_import app_services_review)
goeswith_enable_automoc(ui_common)
