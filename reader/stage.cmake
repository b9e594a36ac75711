# Unoptimised, reading a large library takes many times as long as all the rest of a run.
target_compile_options(reader PRIVATE "$<$<NOT:$<CONFIG:Release,RelWithDebInfo,MinSizeRel>>:-O1>")

set_source_files_properties("${PROJECT_SOURCE_DIR}/tests/unit/reader/samples.cpp" PROPERTIES
  COMPILE_DEFINITIONS CXXTRACT_SAMPLES="${PROJECT_SOURCE_DIR}/tests/unit/reader/samples")
