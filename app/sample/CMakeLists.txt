goeswith_add_library(
    SOURCES
        garment_renderer.cpp garment_renderer.h
        sample_generator.cpp sample_generator.h
    PUBLIC core_util
    PRIVATE database_formats Qt6::Svg)
qt_add_resources(app_sample sample_drawings PREFIX / BASE ../../resources
    FILES ../../resources/sample/bag.svg ../../resources/sample/boots.svg ../../resources/sample/dress.svg
        ../../resources/sample/hat.svg ../../resources/sample/jacket.svg ../../resources/sample/jumper.svg
        ../../resources/sample/scarf.svg ../../resources/sample/shirt.svg ../../resources/sample/skirt.svg
        ../../resources/sample/sneakers.svg ../../resources/sample/top.svg ../../resources/sample/trousers.svg)
