goeswith_add_library(
    SOURCES
        error.h
        json.h
        mapped_file.cpp mapped_file.h
        memory.cpp memory.h
        parallel.cpp parallel.h
        path.h
        process.cpp process.h
        progress.h
        random.h
        shared_library.cpp shared_library.h
        strings.cpp strings.h
    PUBLIC nlohmann_json::nlohmann_json
    PRIVATE OpenMP::OpenMP_CXX icu)
