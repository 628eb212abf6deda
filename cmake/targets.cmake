# goeswith_add_precompiled_header(NAME [HEADERS header...] [LINK target...])
# Defines a precompiled header of the standard library, JSON and HEADERS, which targets select with PCH NAME.
function(goeswith_add_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGN arg "" "" "HEADERS;LINK")
    file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/empty.cpp" CONTENT "")
    add_library(pch_${name} OBJECT "${PROJECT_BINARY_DIR}/empty.cpp")
    set_target_properties(pch_${name} PROPERTIES UNITY_BUILD OFF EXCLUDE_FROM_ALL ON)
    target_link_libraries(pch_${name} PRIVATE nlohmann_json::nlohmann_json ${arg_LINK})
    target_precompile_headers(pch_${name} PRIVATE <filesystem> <format> <ranges> <nlohmann/json.hpp> ${arg_HEADERS})
endfunction()

function(goeswith_use_precompiled_header target name)
    if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
        target_precompile_headers(${target} REUSE_FROM pch_${name})
    endif()
endfunction()

# .ci/lint builds only this target, for the moc output that sources include.
add_custom_target(mocs)

function(goeswith_enable_automoc target)
    set_target_properties(${target} PROPERTIES AUTOMOC ON AUTOGEN_ORIGIN_DEPENDS OFF)
    add_dependencies(mocs ${target}_autogen)
    # In one translation unit with the sources, moc's output would be linted too.
    set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/${target}_autogen/mocs_compilation.cpp"
                                PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# goeswith_add_library([MODULE name] [PCH name] SOURCES file... [PUBLIC target...] [PRIVATE target...])
# Defines the static library of the current directory, named after its path: core/math becomes core_math.
# With MODULE, defines the run-time module of that name instead.
#
# The build fails if a source includes a project header that is not in this directory, in a linked directory, or
# in one that those link as PUBLIC. A linked directory must have been added earlier, which rules out cycles.
function(goeswith_add_library)
    cmake_parse_arguments(PARSE_ARGN arg "" "MODULE;PCH" "SOURCES;PUBLIC;PRIVATE")
    cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE directory)
    if(arg_MODULE)
        set(target ${arg_MODULE})
        add_library(${target} MODULE ${arg_SOURCES})
        target_link_options(${target} PRIVATE LINKER:--no-undefined)
    else()
        string(REPLACE "/" "_" target "${directory}")
        add_library(${target} STATIC ${arg_SOURCES})
    endif()
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(NOT arg_PCH)
        set(arg_PCH standard)
    endif()
    goeswith_use_precompiled_header(${target} ${arg_PCH})

    list(TRANSFORM arg_SOURCES PREPEND "${directory}/" OUTPUT_VARIABLE sources)
    set(visible_headers ${sources})
    list(FILTER visible_headers INCLUDE REGEX "\\.h$")
    foreach(scope PUBLIC PRIVATE)
        foreach(dependency IN LISTS arg_${scope})
            if(NOT TARGET ${dependency})
                message(FATAL_ERROR "${target} links ${dependency}, which must be added before it.")
            endif()
            get_property(headers TARGET ${dependency} PROPERTY GOESWITH_VISIBLE_HEADERS)
            list(APPEND visible_headers ${headers})
        endforeach()
        list(REMOVE_DUPLICATES visible_headers)
        if(scope STREQUAL "PUBLIC")
            set_property(TARGET ${target} PROPERTY GOESWITH_VISIBLE_HEADERS ${visible_headers})
        endif()
    endforeach()

    set(script "${PROJECT_SOURCE_DIR}/cmake/check_includes.cmake")
    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/includes.stamp")
    add_custom_command(
        OUTPUT "${stamp}"
        COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${sources}" "-DVISIBLE_HEADERS=${visible_headers}" -P "${script}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS ${arg_SOURCES} "${script}"
        WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
        COMMENT "Checking the includes of ${directory}"
        VERBATIM)
    target_sources(${target} PRIVATE "${stamp}")
endfunction()
