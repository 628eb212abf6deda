file(GLOB sources CONFIGURE_DEPENDS operations/*.cpp services/*.cpp services/*/*.cpp)
add_library(goeswith_operations STATIC ${sources})
target_link_libraries(goeswith_operations PUBLIC goeswith_core PRIVATE goeswith_database Qt6::Network)
target_precompile_headers(goeswith_operations PRIVATE <nlohmann/json.hpp> <format> <filesystem> <QString>)

add_library(goeswith_figure_painter STATIC operations/drawing/figure_painter.cpp)
target_link_libraries(goeswith_figure_painter PUBLIC goeswith_core Qt6::Gui)

add_library(goeswith_drawing MODULE operations/drawing/entry.cpp operations/drawing/figure_files.cpp)
target_link_libraries(goeswith_drawing PRIVATE goeswith_figure_painter Qt6::Svg)
file(GLOB drawings CONFIGURE_DEPENDS ../resources/sample/*.svg)
qt_add_resources(goeswith_drawing drawings PREFIX / BASE ../resources FILES ${drawings})

add_layer(goeswith_jobs jobs/*.cpp)
set_target_properties(goeswith_jobs PROPERTIES AUTOMOC ON)
target_link_libraries(goeswith_jobs PUBLIC goeswith_operations Qt6::Core)

add_layer(goeswith_cli cli/*.cpp)
target_link_libraries(goeswith_cli PUBLIC goeswith_jobs PRIVATE CLI11::CLI11)

add_executable(goeswith main.cpp)
target_link_libraries(goeswith PRIVATE goeswith_cli)
set(modules goeswith_drawing goeswith_opencv goeswith_tables goeswith_torch_module)
add_dependencies(goeswith ${modules} goeswith_window)

install(TARGETS goeswith ${modules} RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES ../packaging/goeswith.desktop DESTINATION share/applications)
install(FILES ../resources/icons/goeswith.svg DESTINATION share/icons/hicolor/scalable/apps)
