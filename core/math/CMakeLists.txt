goeswith_add_library(
    SOURCES
        attention.cpp attention.h
        binning.h
        bit_matrix.cpp bit_matrix.h
        cache_line_allocator.h
        k_means.cpp k_means.h
        matrix.cpp matrix.h
        one_dnn.h
        quantized_linear.cpp quantized_linear.h
        simd.h
        sparse_accumulator.h
        sparse_matrix.cpp sparse_matrix.h
        svd.cpp svd.h
        target_clones.h
        top_k.cpp top_k.h
    PUBLIC onednn
    PRIVATE core_util Eigen3::Eigen OpenMP::OpenMP_CXX)
