# The sources that include LibTorch stand apart, for their precompiled header.
set(torch_sources
    neural/torch_entry.cpp neural/alcir.cpp neural/baselines.cpp neural/encoder.cpp neural/weights.cpp
                  neural/backbones/frozen_layers.cpp neural/backbones/resnet.cpp neural/backbones/transformers.cpp)
add_library(goeswith_torch OBJECT ${torch_sources})
target_link_libraries(goeswith_torch PRIVATE libtorch onednn libsentencepiece nlohmann_json::nlohmann_json
                                             OpenMP::OpenMP_CXX)
target_precompile_headers(goeswith_torch PRIVATE <ATen/ATen.h> <nlohmann/json.hpp>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
list(REMOVE_ITEM sources ${torch_sources} vision/opencv_module.cpp)
add_library(goeswith_core STATIC ${sources})
target_link_libraries(goeswith_core
    PUBLIC nlohmann_json::nlohmann_json
    PRIVATE onednn hnswlib liblightgbm icu Eigen3::Eigen OpenMP::OpenMP_CXX)
target_precompile_headers(goeswith_core PRIVATE <nlohmann/json.hpp> <format>)

add_library(goeswith_opencv MODULE vision/opencv_module.cpp)
target_link_libraries(goeswith_opencv PRIVATE ${OpenCV_LIBS})

add_library(goeswith_torch_module MODULE)
set_target_properties(goeswith_torch_module PROPERTIES OUTPUT_NAME goeswith_torch)
target_link_libraries(goeswith_torch_module PRIVATE goeswith_torch goeswith_core)
