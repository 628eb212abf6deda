goeswith_add_library(
    SOURCES
        baskets.cpp baskets.h
        catalog.cpp catalog.h
        category_plan.cpp category_plan.h
        dataset.cpp dataset.h
        history.cpp history.h
        import_report.h
        impression.h
        labels.cpp labels.h
        privacy.cpp privacy.h
    PUBLIC core_util core_math)
