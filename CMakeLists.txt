cmake_minimum_required(VERSION 4.4)
project(GoesWith VERSION 0.1.0 LANGUAGES CXX)
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "GNU" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "GoesWith needs GCC 16 or later; ./run installs it.")
endif()

set(GOESWITH_SANITIZERS "" CACHE STRING "The value of -fsanitize, such as address,undefined or thread")

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# CMake pads a build-tree RPATH with an empty entry, which the loader resolves to the working directory.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# -Wsubobject-linkage mistakes the sources of a unity build for headers.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-subobject-linkage
                    -fopenmp -fno-math-errno -fno-semantic-interposition)
add_link_options(LINKER:--as-needed)
if(GOESWITH_SANITIZERS)
    add_compile_options(-fsanitize=${GOESWITH_SANITIZERS} -fno-sanitize-recover=all)
    add_link_options(-fsanitize=${GOESWITH_SANITIZERS})
endif()
add_compile_definitions(QT_NO_KEYWORDS GOESWITH_VERSION="${PROJECT_VERSION}")
include_directories("${PROJECT_SOURCE_DIR}")

goeswith_add_precompiled_header(torch HEADERS <torch/nn/module.h> <torch/nn/modules/linear.h> LINK libtorch)
goeswith_add_precompiled_header(widgets HEADERS <QtWidgets> LINK Qt6::Widgets)
goeswith_add_precompiled_header(standard)

add_subdirectory(core)
add_subdirectory(database)
add_subdirectory(app)
add_subdirectory(ui)

add_executable(goeswith app/main.cpp)
target_link_libraries(goeswith PRIVATE app_cli ui_shell)
add_dependencies(goeswith goeswith_torch goeswith_arrow)

install(TARGETS goeswith goeswith_torch goeswith_arrow RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(FILES packaging/goeswith.desktop DESTINATION share/applications)
install(FILES resources/icons/goeswith.svg DESTINATION share/icons/hicolor/scalable/apps)

enable_testing()
add_subdirectory(tests)
