find_package(Qt6 6.12 REQUIRED COMPONENTS Core Gui Widgets Network Svg Test)
find_package(OpenCV 5.0 REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(OpenMP REQUIRED)
# FindOpenMP misses the runtime library when the compiler's path has a space.
target_link_libraries(OpenMP::OpenMP_CXX INTERFACE gomp)
find_package(Eigen3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(simdjson REQUIRED)
find_package(CLI11 REQUIRED)

# import_library(TARGET LIBRARY... HEADER FILE): for packages whose CMake files are missing, or search for
# everything that the package was built with.
function(import_library target)
    cmake_parse_arguments(PARSE_ARGV 1 given "" HEADER "")
    add_library(${target} INTERFACE IMPORTED)
    find_path(${target}_headers ${given_HEADER} REQUIRED)
    target_include_directories(${target} SYSTEM INTERFACE "${${target}_headers}")
    foreach(name IN LISTS given_UNPARSED_ARGUMENTS)
        find_library(${name}_library ${name} REQUIRED)
        target_link_libraries(${target} INTERFACE "${${name}_library}")
    endforeach()
endfunction()

import_library(libtorch torch_cpu c10 HEADER ATen/ATen.h)
# Nothing refers to the CUDA kernels by name; loading their library registers them.
find_library(torch_cuda_library torch_cuda)
if(torch_cuda_library)
    target_link_libraries(libtorch INTERFACE "-Wl,--push-state,--no-as-needed" "${torch_cuda_library}" "-Wl,--pop-state")
endif()
import_library(onednn HEADER oneapi/dnnl/dnnl.h) # loaded at run time: see core/base/one_dnn.h
import_library(hnswlib HEADER hnswlib/hnswlib.h)
import_library(icu icuuc HEADER unicode/uchar.h)
import_library(libsentencepiece sentencepiece HEADER sentencepiece_processor.h)
import_library(libsqlite sqlite3 HEADER sqlite3.h)
import_library(libarrow arrow parquet HEADER arrow/result.h)
import_library(liblightgbm _lightgbm HEADER LightGBM/c_api.h)
import_library(libminizip minizip HEADER minizip/unzip.h)
import_library(openssl crypto HEADER openssl/sha.h)
