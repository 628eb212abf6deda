file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources window_module.cpp)
add_library(goeswith_ui STATIC ${sources})
set_target_properties(goeswith_ui PROPERTIES AUTOMOC ON)
target_link_libraries(goeswith_ui PUBLIC goeswith_jobs goeswith_figure_painter Qt6::Widgets)
target_precompile_headers(goeswith_ui PRIVATE <QtWidgets> <nlohmann/json.hpp> <format> <filesystem>)
file(GLOB looks CONFIGURE_DEPENDS ../resources/icons/*.svg ../resources/style.qss)
qt_add_resources(goeswith_ui looks PREFIX / BASE ../resources FILES ${looks})

# See window_module.h.
add_library(goeswith_window MODULE window_module.cpp)
target_link_libraries(goeswith_window PRIVATE goeswith_ui)
install(TARGETS goeswith_window LIBRARY DESTINATION lib)
