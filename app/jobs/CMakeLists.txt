goeswith_add_library(
    SOURCES
        job.cpp job.h
        job_queue.cpp job_queue.h
        logging.cpp logging.h
        worker.cpp worker.h
        worker_protocol.cpp worker_protocol.h
    PUBLIC app_network app_services_experiments app_services_pack app_services_publishing Qt6::Core
    PRIVATE app_services_training app_services_import app_services_review)
goeswith_enable_automoc(app_jobs)
