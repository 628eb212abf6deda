# Tests spend their time in the product's code, so their own is not optimized.
add_compile_options(-O0)
goeswith_add_precompiled_header(tests HEADERS <QtWidgets> <QTest> LINK Qt6::Widgets Qt6::Network Qt6::Test)

add_library(test_support STATIC
    support/loopback_server.cpp support/mock_shop.cpp support/planted_shop.cpp support/publishing_simulation.cpp
        support/shop_fixture.cpp support/test_environment.cpp)
target_link_libraries(test_support
    PUBLIC Qt6::Gui Qt6::Network Qt6::Test app_services app_services_import app_services_review
        app_services_training database_formats Qt6::Widgets)
target_compile_definitions(test_support PUBLIC GOESWITH_PROGRAM="$<TARGET_FILE:goeswith>"
                                               GOESWITH_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
goeswith_use_precompiled_header(test_support tests)

set(environment QT_QPA_PLATFORM=offscreen ASAN_OPTIONS=detect_leaks=0)
set(timeout 600)
if(GOESWITH_SANITIZERS)
    set(timeout 3600)
endif()
if(GOESWITH_SANITIZERS STREQUAL "thread")
    # Archer reports OpenMP's barriers to ThreadSanitizer.
    find_file(ARCHER NAMES libarcher.so libarcher.so.bak PATH_SUFFIXES lib REQUIRED)
    list(APPEND environment "OMP_TOOL_LIBRARIES=${ARCHER}"
         "TSAN_OPTIONS=ignore_noninstrumented_modules=1 halt_on_error=1 suppressions='${CMAKE_CURRENT_SOURCE_DIR}/support/thread_sanitizer.txt'")
endif()

# goeswith_add_test(SOURCE [LIBRARY...]): builds a Qt Test suite, each function of which runs in its own process.
function(goeswith_add_test source)
    cmake_path(GET source STEM name)
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    target_link_libraries(${name} PRIVATE test_support ${ARGN})
    goeswith_use_precompiled_header(${name} tests)
    add_dependencies(${name} goeswith)
    goeswith_enable_automoc(${name})
    discover_tests(
        COMMAND ${name}
        DISCOVERY_ARGS -functions
        DISCOVERY_MATCH "^([A-Za-z0-9_]+)\\(\\)$"
        DISCOVERY_PROPERTIES ENVIRONMENT "${environment}"
        TEST_NAME "${name}.\\1"
        TEST_ARGS "\\1"
        TEST_PROPERTIES TIMEOUT ${timeout} ENVIRONMENT "${environment}")
endfunction()

goeswith_add_test(app/cli/command_line_test.cpp app_jobs)
goeswith_add_test(app/cli/commands_test.cpp)
goeswith_add_test(app/jobs/logging_test.cpp app_jobs)
goeswith_add_test(app/jobs/worker_protocol_test.cpp app_jobs)
goeswith_add_test(app/services/backtest_test.cpp)
goeswith_add_test(app/services/customer_models_test.cpp app_reporting)
goeswith_add_test(app/services/export_test.cpp database_stores)
goeswith_add_test(app/services/images_test.cpp)
goeswith_add_test(app/services/link_sync_test.cpp)
goeswith_add_test(app/services/privacy_test.cpp app_services_pack)
goeswith_add_test(app/services/published_lists_test.cpp database_stores)
goeswith_add_test(app/services/training_test.cpp app_sample core_models_registry database_stores)
goeswith_add_test(app/workspace/fault_tolerance_test.cpp app_sample app_services_pack database_stores)
goeswith_add_test(app/workspace/inference_cache_test.cpp database_stores)
goeswith_add_test(app/workspace/storage_test.cpp)
goeswith_add_test(core/evaluation/evaluation_test.cpp)
goeswith_add_test(core/features/text_features_test.cpp)
goeswith_add_test(core/links/link_score_test.cpp app_reporting)
goeswith_add_test(core/links/list_builder_test.cpp)
goeswith_add_test(core/math/k_means_test.cpp)
goeswith_add_test(core/math/kernels_test.cpp)
goeswith_add_test(core/models/bandits_test.cpp core_models_bandits)
goeswith_add_test(core/models/classic_test.cpp)
goeswith_add_test(core/models/embedding_table_test.cpp core_models_neural)
goeswith_add_test(core/models/gradient_rules_test.cpp core_models_neural)
goeswith_add_test(core/ranking/ranker_test.cpp app_reporting)
goeswith_add_test(core/report/report_table_test.cpp)
goeswith_add_test(core/search/search_test.cpp)
goeswith_add_test(core/serialization/safetensors_file_test.cpp)
goeswith_add_test(core/training/parameter_schema_test.cpp)
goeswith_add_test(core/vision/backbones_test.cpp core_models_registry)
goeswith_add_test(core/vision/image_test.cpp opencv)
goeswith_add_test(database/fuzz_test.cpp app_services_pack)
goeswith_add_test(database/identity_test.cpp database_stores)
goeswith_add_test(database/import_test.cpp database_stores)
goeswith_add_test(database/platform_import_test.cpp)
goeswith_add_test(integration/publishing_test.cpp)
goeswith_add_test(ui/catalog_controller_test.cpp ui_catalog)
goeswith_add_test(ui/compare_controller_test.cpp ui_compare)
goeswith_add_test(ui/customers_controller_test.cpp ui_customers)
goeswith_add_test(ui/experiments_controller_test.cpp ui_experiments)
goeswith_add_test(ui/explore_controller_test.cpp ui_explore)
goeswith_add_test(ui/export_controller_test.cpp ui_publish)
goeswith_add_test(ui/figure_test.cpp ui_common)
goeswith_add_test(ui/merchandiser_test.cpp ui_shell)
goeswith_add_test(ui/presenter_test.cpp ui_shell)
goeswith_add_test(ui/review_controller_test.cpp ui_review)
goeswith_add_test(ui/shared_workspace_test.cpp database_stores ui_shell)
goeswith_add_test(ui/task_runner_test.cpp ui_common)
goeswith_add_test(ui/train_controller_test.cpp ui_train)
goeswith_add_test(ui/window_test.cpp ui_explore ui_shell)

# Limiting oneDNN to AVX2 selects the int8 kernels of processors without VNNI.
foreach(name kernels_test backbones_test)
    add_test(NAME ${name}_without_vnni COMMAND ${name})
    set_tests_properties(${name}_without_vnni PROPERTIES TIMEOUT ${timeout}
                         ENVIRONMENT "${environment};ONEDNN_MAX_CPU_ISA=AVX2")
endforeach()

add_executable(goeswith_probe benchmarks/busy_window.cpp benchmarks/probe.cpp)
target_link_libraries(goeswith_probe PRIVATE Qt6::Test app_services_import app_services_review app_services_training ui_explore ui_shell Qt6::Network)
goeswith_use_precompiled_header(goeswith_probe tests)
add_dependencies(goeswith_probe goeswith)
